# Written by `loopdiff bless`.
program: 7ab88dcab91c
expect:
- runtimes: node10
  outputs:
  - lines:
    - timer
    - socket close
    - server closed
    seen: node10
- runtimes: node10 with libuv 1.45 to 1.47, node10 with libuv 1.48 to 1.51, node10 with libuv 1.52+
  outputs:
  - lines:
    - timer
    - server closed
    - socket close
- runtimes: node20
  outputs:
  - lines:
    - server closed
    - socket end
    - socket close
    - timer
    seen: node20
