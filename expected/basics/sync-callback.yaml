# Written by `loopdiff bless`.
program: 2630ba2bee98
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - callback
    - caller ends
    seen: node10, node20, chrome
