# Written by `loopdiff bless`.
program: ac76fd40a24f
expect:
- runtimes: node10
  outputs:
  - lines:
    - replacement called
    - job 1
    - job 2
    - resumed
    - job 3
    - job 4
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - resumed
    - job 1
    - job 2
    - job 3
    - job 4
    seen: node20, chrome
