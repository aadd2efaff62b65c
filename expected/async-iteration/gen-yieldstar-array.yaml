# Written by `loopdiff bless`.
program: 6eb86f9693b1
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - job 3
    - job 4
    - value
    - job 5
    - job 6
    - outer resumed
    - job 7
    - job 8
    - done
    - job 9
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - job 1
    - job 2
    - value
    - job 3
    - outer resumed
    - job 4
    - done
    - job 5
    - job 6
    - job 7
    - job 8
    - job 9
    seen: node20, chrome
