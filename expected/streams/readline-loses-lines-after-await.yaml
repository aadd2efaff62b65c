# Written by `loopdiff bless`.
program: 65e88a8f9649
expect:
- runtimes: node10, node20
  from: explored
  outputs:
  - lines:
    - database ready
    seen: node10, node20
