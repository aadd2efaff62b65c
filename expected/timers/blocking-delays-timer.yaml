# Written by `loopdiff bless`.
program: ac747c9bb2c0
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - work done
    - '10 ms timer waited over 50 ms: true'
    seen: node10, node20, chrome
