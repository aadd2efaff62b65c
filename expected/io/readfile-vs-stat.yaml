# Written by `loopdiff bless`.
program: b2313dcbca91
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - stat
    - readFile
    seen: node10, node20
