# Written by `loopdiff bless`.
program: 56800be8185d
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - got 1
    - job 3
    - job 4
    - job 5
    - got 2
    - job 6
    - job 7
    - job 8
    - loop done
    - job 9
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - got 1
    - job 1
    - got 2
    - job 2
    - loop done
    - job 3
    - job 4
    - job 5
    - job 6
    - job 7
    - job 8
    - job 9
    seen: node20, chrome
