# Written by `loopdiff bless`.
program: 967b147b56b7
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - got a
    - job 3
    - cleanup
    - job 4
    - job 5
    - loop done
    - job 6
    - job 7
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - job 1
    - got a
    - job 2
    - cleanup
    - job 3
    - loop done
    - job 4
    - job 5
    - job 6
    - job 7
    seen: node20, chrome
