# Written by `loopdiff bless`.
program: 42580514ba41
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - outer timer
    - inner timer
    - immediate
    seen: node10, node20
- runtimes: node10 with libuv 1.48 to 1.51, node10 with libuv 1.52+, node20 with libuv 1.48 to 1.51, node20 with libuv 1.52+
  outputs:
  - lines:
    - outer timer
    - immediate
    - inner timer
