# Written by `loopdiff bless`.
program: 5fa92a22deab
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - rejected
    - job 1
    - fulfilled
    - job 2
    - job 3
    seen: node10, node20, chrome
