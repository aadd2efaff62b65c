# Written by `loopdiff bless`.
program: d277ca6109ca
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
    - job 7
    - job 8
    - returned
    - job 9
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - job 1
    - job 2
    - value
    - job 3
    - job 4
    - returned
    - job 5
    - job 6
    - job 7
    - job 8
    - job 9
    seen: node20, chrome
