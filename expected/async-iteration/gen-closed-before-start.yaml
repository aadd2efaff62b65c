# Written by `loopdiff bless`.
program: 8296633029cd
expect:
- runtimes: node10
  outputs:
  - lines:
    - threw
    - job 1
    - returned a value
    - job 2
    - job 3
    - returned a promise
    - job 4
    - job 5
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - threw
    - job 1
    - returned a value
    - returned a promise
    - job 2
    - job 3
    - job 4
    - job 5
    seen: node20, chrome
