# Written by `loopdiff bless`.
program: 7a05801e65ec
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - generator resumed
    - job 3
    - value
    - job 4
    - done
    - job 5
    - job 6
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - generator resumed
    - job 1
    - value
    - done
    - job 2
    - job 3
    - job 4
    - job 5
    - job 6
    seen: node20, chrome
