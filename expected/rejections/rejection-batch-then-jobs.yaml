# Written by `loopdiff bless`.
program: 5020cf8e2163
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - unhandled left
    - unhandled right
    - tick left
    - tick right
    - then left
    - then right
    seen: node10, node20
