# Written by `loopdiff bless`.
program: 34c82bc54d3f
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - executor
    - script ends
    - outer then
    - nested then
    - innermost then
    - timer
    seen: node10, node20, chrome
