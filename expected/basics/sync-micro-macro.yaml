# Written by `loopdiff bless`.
program: 4e72d5156a42
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - executor
    - script ends
    - then
    - timer
    seen: node10, node20, chrome
