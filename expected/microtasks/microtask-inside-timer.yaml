# Written by `loopdiff bless`.
program: 14b118bf8314
expect:
- runtimes: node10
  outputs:
  - lines:
    - script ends
    - first timer
    - executor
    - second timer
    - then
    - nested timer
    seen: node10
  - lines:
    - script ends
    - first timer
    - executor
    - then
    - second timer
    - nested timer
- runtimes: node20, chrome
  outputs:
  - lines:
    - script ends
    - first timer
    - executor
    - then
    - second timer
    - nested timer
    seen: node20, chrome
