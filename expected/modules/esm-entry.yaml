# Written by `loopdiff bless`.
program: 6605f3921ce3
expect:
- runtimes: node10
  outputs:
  - lines:
    - module ends
    - tick
    - then 1
    - then 2
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - module ends
    - then 1
    - then 2
    - tick
    seen: node20
