# Written by `loopdiff bless`.
program: 1d4dab309892
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught ReferenceError: ReadableStream is not defined'
    exit: 1
    seen: node10
- runtimes: node20
  from: explored
  outputs:
  - lines:
    - pull fills page 1
    - pull fills page 2
    - sent page 2
    - pull fills page 3
    - sent page 3
    - sent page 3
    seen: node20
