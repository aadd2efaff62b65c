# Written by `loopdiff bless`.
program: c8e15a588ec1
expect:
- runtimes: node10
  outputs:
  - lines:
    - there is no Promise.allSettled
    - job 1
    - job 2
    - job 3
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - empty
    - job 1
    - two members
    - job 2
    - job 3
    seen: node20, chrome
