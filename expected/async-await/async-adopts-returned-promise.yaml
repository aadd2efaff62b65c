# Written by `loopdiff bless`.
program: 590910472be6
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 'same promise: false'
    - job 1
    - job 2
    - result settled
    - job 3
    seen: node10, node20, chrome
