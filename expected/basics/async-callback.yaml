# Written by `loopdiff bless`.
program: 76b415480c97
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - caller ends
    - callback
    seen: node10, node20, chrome
