# Written by `loopdiff bless`.
program: 49ddacae4d46
expect:
- runtimes: node10, node20 with libuv before 1.45
  outputs:
  - lines:
    - connection 1
    - connection 2
    - immediate
    - immediate
    seen: node10
- runtimes: node10 with libuv 1.45 to 1.47, node10 with libuv 1.48 to 1.51, node10 with libuv 1.52+, node20
  outputs:
  - lines:
    - connection 1
    - immediate
    - connection 2
    - immediate
    seen: node20
