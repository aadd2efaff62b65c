# Written by `loopdiff bless`.
program: b4eb293f44b1
expect:
- runtimes: node10
  outputs:
  - lines:
    - there is no Promise.any
    - job 1
    - job 2
    - job 3
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - empty
    - job 1
    - one fulfilled
    - all rejected
    - job 2
    - job 3
    seen: node20, chrome
