# Written by `loopdiff bless`.
program: 0944b6402c0e
expect:
- runtimes: node10, node20
  from: explored
  outputs:
  - lines:
    - gzip
    - deflate
    seen: node10, node20
  - lines:
    - deflate
    - gzip
