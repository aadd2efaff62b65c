# Written by `loopdiff bless`.
program: f27244f45947
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - connect returned
    - wrote from the callback
    - wrote from a tick
    seen: node10, node20
