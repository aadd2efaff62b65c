# Written by `loopdiff bless`.
program: 21b8ea4f17ef
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - script starts
    - executor
    - script ends
    - then
    - timer
    seen: node10, node20, chrome
