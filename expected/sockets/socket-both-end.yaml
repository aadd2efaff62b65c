# Written by `loopdiff bless`.
program: 4df9be542bca
expect:
- runtimes: node10
  outputs:
  - lines:
    - immediate
    - peer finish
    - peer finish, a tick later
    - client finish
    - client finish, a tick later
    - client data
    - client data, a tick later
    - client end
    - client end, a tick later
    - peer data
    - peer data, a tick later
    - peer end
    - peer end, a tick later
    - peer close
    - peer close, a tick later
    - client close
    - client close, a tick later
    seen: node10
- runtimes: node10 with libuv 1.45 to 1.47, node10 with libuv 1.48 to 1.51, node20
  outputs:
  - lines:
    - peer finish
    - peer finish, a tick later
    - client finish
    - client finish, a tick later
    - immediate
    - client data
    - client data, a tick later
    - client end
    - client end, a tick later
    - peer data
    - peer data, a tick later
    - peer end
    - peer end, a tick later
    - peer close
    - peer close, a tick later
    - client close
    - client close, a tick later
    seen: node20
- runtimes: node10 with libuv 1.52+, node20 with libuv 1.52+
  outputs:
  - lines:
    - peer finish
    - peer finish, a tick later
    - client finish
    - client finish, a tick later
    - immediate
    - client data
    - client data, a tick later
    - peer data
    - peer data, a tick later
    - client end
    - client end, a tick later
    - peer end
    - peer end, a tick later
    - peer close
    - peer close, a tick later
    - client close
    - client close, a tick later
