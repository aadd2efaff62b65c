# Written by `loopdiff bless`.
program: 1c83fe2c4f11
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - outer timer
    - immediate
    - inner timer
    seen: node10, node20
