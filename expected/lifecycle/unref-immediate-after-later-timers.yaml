# Written by `loopdiff bless`.
program: e60e1c5efdb8
expect:
- runtimes: node10, node20 with libuv before 1.45
  outputs:
  - lines:
    - timer
    - unreferenced immediate
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - timer
    seen: node20
