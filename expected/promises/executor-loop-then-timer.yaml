# Written by `loopdiff bless`.
program: fbc171188be9
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - script starts
    - round 0
    - round 1
    - round 2
    - round 3
    - round 4
    - then
    - timer
    seen: node10, node20, chrome
