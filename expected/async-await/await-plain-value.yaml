# Written by `loopdiff bless`.
program: 96858c138630
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - resumed
    - job 1
    - job 2
    seen: node10, node20, chrome
