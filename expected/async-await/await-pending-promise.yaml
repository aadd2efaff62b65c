# Written by `loopdiff bless`.
program: 180f0d7681d2
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - job 3
    - resumed
    - job 4
    - job 5
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - job 1
    - job 2
    - resumed
    - job 3
    - job 4
    - job 5
    seen: node20, chrome
