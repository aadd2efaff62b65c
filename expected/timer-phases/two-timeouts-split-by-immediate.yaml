# Written by `loopdiff bless`.
program: fffa904cec61
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - immediate
    - first timer
    - second timer
    seen: node10, node20
  - lines:
    - first timer
    - second timer
    - immediate
    seen: node10, node20
  - lines:
    - first timer
    - immediate
    - second timer
    seen: node10
