# Written by `loopdiff bless`.
program: ab85762df5b4
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - caught planned
    - job 3
    - job 4
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - caught planned
    - job 1
    - job 2
    - job 3
    - job 4
    seen: node20, chrome
