# Written by `loopdiff bless`.
program: 41d448a5422f
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first
    - second
    - added before clearing
    - added after clearing
    seen: node10, node20
