# Written by `loopdiff bless`.
program: 7b8ab13a52cd
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - job 1
    - value
    - cleanup starts
    - job 2
    - cleanup ends
    - job 3
    - returned
    - job 4
    - job 5
    seen: node10, node20, chrome
