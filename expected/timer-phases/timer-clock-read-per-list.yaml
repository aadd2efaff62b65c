# Written by `loopdiff bless`.
program: 9181c5f0f2bf
expect:
- runtimes: node10
  outputs:
  - lines:
    - 1 ms
    - 2 ms
    - 70 ms
    - immediate
    seen: node10
- runtimes: node10 with libuv 1.48 to 1.51, node10 with libuv 1.52+, node20
  outputs:
  - lines:
    - 1 ms
    - 2 ms
    - immediate
    - 70 ms
    seen: node20
