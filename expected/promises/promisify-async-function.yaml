# Written by `loopdiff bless`.
program: 4ee0199854cc
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - done
    seen: node10, node20
