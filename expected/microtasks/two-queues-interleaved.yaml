# Written by `loopdiff bless`.
program: 8a528169b29e
expect:
- runtimes: node10
  outputs:
  - lines:
    - script starts
    - executor 1
    - setting timer A
    - executor 2
    - script ends
    - then 1
    - then 2
    - timer A
    - executor 3
    - setting timer C
    - timer B
    - then 3
    - timer C
    seen: node10
  - lines:
    - script starts
    - executor 1
    - setting timer A
    - executor 2
    - script ends
    - then 1
    - then 2
    - timer A
    - executor 3
    - setting timer C
    - then 3
    - timer B
    - timer C
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - script starts
    - executor 1
    - setting timer A
    - executor 2
    - script ends
    - then 1
    - then 2
    - timer A
    - executor 3
    - setting timer C
    - then 3
    - timer B
    - timer C
    seen: node20, chrome
