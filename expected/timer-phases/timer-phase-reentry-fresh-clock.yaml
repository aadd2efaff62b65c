# Written by `loopdiff bless`.
program: b420968dd862
expect:
- runtimes: node10
  outputs:
  - lines:
    - outer timer
    - inner timer
    - immediate
    seen: node10
- runtimes: node10 with libuv 1.48 to 1.51, node10 with libuv 1.52+, node20
  outputs:
  - lines:
    - outer timer
    - immediate
    - inner timer
    seen: node20
