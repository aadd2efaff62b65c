# Written by `loopdiff bless`.
program: 317dda6ac489
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - empty
    - job 1
    - rejected
    - job 2
    - with a thenable
    - job 3
    - job 4
    seen: node10, node20, chrome
