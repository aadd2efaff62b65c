# Written by `loopdiff bless`.
program: ea2325a83811
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - run 1
    - run 2
    - end
    seen: node10, node20
