# Written by `loopdiff bless`.
program: ba5438bcada9
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - job 1
    - promise wins
    - job 2
    - job 3
    seen: node10, node20, chrome
