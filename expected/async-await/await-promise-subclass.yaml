# Written by `loopdiff bless`.
program: 34c1b7920129
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - job 1
    - job 2
    - resumed
    - job 3
    - job 4
    seen: node10, node20, chrome
