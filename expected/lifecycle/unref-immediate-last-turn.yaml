# Written by `loopdiff bless`.
program: eb40606bd647
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - unreferenced, in company
    - referenced
    - exit
    seen: node10, node20
