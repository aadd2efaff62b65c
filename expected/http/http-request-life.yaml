# Written by `loopdiff bless`.
program: 34ecdec7a9be
expect:
- runtimes: node10
  outputs:
  - lines:
    - close
    - response finish
    - sent
    - response finish, a tick later
    - request end
    - response finish, two ticks later
    - request end, a tick later
    - request end, two ticks later
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - keep-alive
    - response finish
    - sent
    - response close
    - response finish, a tick later
    - request end
    - response close, a tick later
    - response finish, two ticks later
    - request end, a tick later
    - response close, two ticks later
    - request end, two ticks later
    - request close
    - request close, a tick later
    - request close, two ticks later
    seen: node20
