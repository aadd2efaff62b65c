# Written by `loopdiff bless`.
program: 32c83dc67604
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - got a
    - job 3
    - job 4
    - job 5
    - got b
    - job 6
    - job 7
    - job 8
    - loop done
    - job 9
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - job 1
    - got a
    - job 2
    - job 3
    - got b
    - job 4
    - loop done
    - job 5
    - job 6
    - job 7
    - job 8
    - job 9
    seen: node20, chrome
