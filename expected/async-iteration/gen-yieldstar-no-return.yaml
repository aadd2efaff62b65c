# Written by `loopdiff bless`.
program: 861ed7330a28
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - returned
    - job 2
    - job 3
    - job 4
    - job 5
    - job 6
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - job 1
    - job 2
    - returned
    - job 3
    - job 4
    - job 5
    - job 6
    seen: node20, chrome
