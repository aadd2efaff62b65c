# Written by `loopdiff bless`.
program: 54119ba869fe
expect:
- runtimes: node10
  outputs:
  - lines:
    - timer 1
    - timer 2
    - tick after timer 1
    - then after timer 1
    - immediate 1
    - immediate 2
    - tick after immediate 1
    - then after immediate 1
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - timer 1
    - tick after timer 1
    - then after timer 1
    - timer 2
    - immediate 1
    - tick after immediate 1
    - then after immediate 1
    - immediate 2
    seen: node20
