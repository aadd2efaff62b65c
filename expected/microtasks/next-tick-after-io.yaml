# Written by `loopdiff bless`.
program: 477e69aeb70c
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first tick
    - second tick
    - immediate
    - tick from immediate
    - timer
    seen: node10, node20
