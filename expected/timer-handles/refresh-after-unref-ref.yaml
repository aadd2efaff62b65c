# Written by `loopdiff bless`.
program: e9431b50590d
expect:
- runtimes: node10
  outputs:
  - lines:
    - ring
    - refreshing
    - end
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - ring
    - refreshing
    - ring
    - end
    seen: node20
