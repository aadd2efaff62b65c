# Written by `loopdiff bless`.
program: 8514fa4026e5
expect:
- runtimes: node10
  outputs:
  - lines:
    - start
    - 1 ms
    - 1.9 ms
    - 1 ms more
    seen: node10
  - lines:
    - start
    - 1.9 ms
    - 1 ms
    - 1 ms more
    seen: node10
  - lines:
    - start
    - 1 ms
    - 1 ms more
    - 1.9 ms
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - start
    - 1.9 ms
    - 1 ms
    - 1 ms more
    seen: node20
