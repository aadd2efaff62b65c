# Written by `loopdiff bless`.
program: d65104cd2d32
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - value
    - job 3
    - job 4
    - job 5
    - job 6
    - job 7
    - promise
    - job 8
    - job 9
    - job 10
    - loop done
    - job 11
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - job 1
    - value
    - job 2
    - job 3
    - promise
    - job 4
    - job 5
    - loop done
    - job 6
    - job 7
    - job 8
    - job 9
    - job 10
    - job 11
    seen: node20, chrome
