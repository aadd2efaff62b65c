# Written by `loopdiff bless`.
program: 8de7cfedccfb
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - first
    - third
    seen: node10, node20, chrome
