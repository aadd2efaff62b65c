# Written by `loopdiff bless`.
program: 57ad411d50fd
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - waiter starts
    - bystander
    - timer
    - waiter got result
    seen: node10, node20, chrome
