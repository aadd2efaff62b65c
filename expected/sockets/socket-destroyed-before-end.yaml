# Written by `loopdiff bless`.
program: ef420d318724
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'at once: end'
    - 'by an error: end'
    - closed
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - closed
    seen: node20
