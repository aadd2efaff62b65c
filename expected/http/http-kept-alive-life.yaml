# Written by `loopdiff bless`.
program: d9790242dd62
expect:
- runtimes: node10
  outputs:
  - lines:
    - socket
    - finish
    - socket, a tick later
    - finish, a tick later
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - socket
    - socket, a tick later
    - finish
    - finish, a tick later
    - close
    - close, a tick later
    seen: node20
