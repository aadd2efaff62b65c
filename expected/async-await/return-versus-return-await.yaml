# Written by `loopdiff bless`.
program: 2d674a67d425
expect:
- runtimes: node10
  outputs:
  - lines:
    - value
    - job 1
    - job 2
    - promise
    - job 3
    - awaited promise
    - job 4
    - job 5
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - value
    - job 1
    - awaited promise
    - job 2
    - promise
    - job 3
    - job 4
    - job 5
    seen: node20, chrome
