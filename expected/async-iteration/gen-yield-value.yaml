# Written by `loopdiff bless`.
program: e974e7e7141c
expect:
- runtimes: node10
  outputs:
  - lines:
    - generator resumed
    - job 1
    - first value
    - job 2
    - second value
    - job 3
    - done
    - job 4
    - job 5
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - generator resumed
    - job 1
    - first value
    - job 2
    - second value
    - done
    - job 3
    - job 4
    - job 5
    seen: node20, chrome
