# Written by `loopdiff bless`.
program: 6b50fbb1ad12
expect:
- runtimes: node10
  outputs:
  - lines:
    - cleared
    - fired
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - cleared
    seen: node20
