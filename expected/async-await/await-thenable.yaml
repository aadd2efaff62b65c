# Written by `loopdiff bless`.
program: 69dfdad65abd
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - then method called
    - job 1
    - resumed
    - job 2
    - job 3
    seen: node10, node20, chrome
