# Written by `loopdiff bless`.
program: 70b367c3c1e8
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first stat
    - second stat
    - immediate
    seen: node10, node20
  - lines:
    - first stat
    - immediate
    - second stat
  - lines:
    - immediate
    - first stat
    - second stat
    seen: node10, node20
  - lines:
    - second stat
    - immediate
    - first stat
  - lines:
    - second stat
    - first stat
    - immediate
  - lines:
    - immediate
    - second stat
    - first stat
