# Written by `loopdiff bless`.
program: 4670386a4071
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - executor
    - script ends
    - then
    - timer
    seen: node10, node20, chrome
