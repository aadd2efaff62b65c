# Written by `loopdiff bless`.
program: 32e318b15516
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - outer timer
    - immediate
    - inner timer
    seen: node10, node20
