# Written by `loopdiff bless`.
program: a8b53a05677a
expect:
- runtimes: node10
  outputs:
  - lines:
    - saw open
    - job 1
    - job 2
    - job 3
    - job 4
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - job 1
    - job 2
    - saw open
    - job 3
    - job 4
    seen: node20
