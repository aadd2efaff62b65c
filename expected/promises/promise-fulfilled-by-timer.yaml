# Written by `loopdiff bless`.
program: 5d150f1970e2
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - fulfilled with 50
    seen: node10, node20, chrome
