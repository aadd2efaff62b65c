# Written by `loopdiff bless`.
program: 2b2adbc3d6a3
expect:
- runtimes: node10
  from: samples
  outputs:
  - lines:
    - 4 'bytes'
    - end
    seen: node10
- runtimes: node20
  from: samples
  outputs:
  - lines:
    - '#'
    - end
    seen: node20
