# Written by `loopdiff bless`.
program: 24a06ae9cbbd
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - job 3
    - job 4
    - caught planned
    - job 5
    - job 6
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - job 1
    - caught planned
    - job 2
    - job 3
    - job 4
    - job 5
    - job 6
    seen: node20
- runtimes: chrome
  outputs:
  - lines:
    - cleanup
    - job 1
    - caught planned
    - job 2
    - job 3
    - job 4
    - job 5
    - job 6
    seen: chrome
