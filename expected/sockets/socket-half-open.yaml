# Written by `loopdiff bless`.
program: 56f9a0c9e6bb
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - client finish
    - client finish, a tick later
    - peer data
    - peer data, a tick later
    - peer end
    - peer end, a tick later
    - peer finish
    - peer finish, a tick later
    - client data
    - client data, a tick later
    - client end
    - client end, a tick later
    - immediate
    - client close
    - client close, a tick later
    - peer close
    - peer close, a tick later
    seen: node10, node20
- runtimes: node10 with libuv 1.52+, node20 with libuv 1.52+
  outputs:
  - lines:
    - client finish
    - client finish, a tick later
    - peer data
    - peer data, a tick later
    - peer end
    - peer end, a tick later
    - peer finish
    - peer finish, a tick later
    - client data
    - client data, a tick later
    - immediate
    - peer close
    - peer close, a tick later
    - client end
    - client end, a tick later
    - client close
    - client close, a tick later
