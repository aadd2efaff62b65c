# Written by `loopdiff bless`.
program: 5ef58ee31aa0
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - executor
    - script ends
    - then
    - short timer
    - long timer
    seen: node10, node20, chrome
