# Written by `loopdiff bless`.
program: f6831ce42397
expect:
- runtimes: node10
  outputs:
  - lines:
    - written
    - tick
    - written
    - second tick
    - written
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - written
    - written
    - written
    - tick
    - second tick
    seen: node20
