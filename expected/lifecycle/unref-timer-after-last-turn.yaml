# Written by `loopdiff bless`.
program: e44fc333ebca
expect:
- runtimes: node10, node20 with libuv before 1.45
  outputs:
  - lines:
    - immediate
    seen: node10
- runtimes: node10 with libuv 1.45 to 1.47, node10 with libuv 1.48 to 1.51, node10 with libuv 1.52+, node20
  outputs:
  - lines:
    - immediate
    - unreferenced timer
    seen: node20
