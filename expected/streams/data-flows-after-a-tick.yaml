# Written by `loopdiff bless`.
program: 8cfcba26baa2
expect:
- runtimes: node10, node20
  from: explored
  outputs:
  - lines:
    - script
    - data
    - tick
    - end
    - then
    seen: node10, node20
