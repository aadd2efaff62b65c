# Written by `loopdiff bless`.
program: 60eab7afad9c
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - timer
    - timer then 1
    - timer then 2
    - read
    - read then 1
    - read then 2
    seen: node10, node20
