# Written by `loopdiff bless`.
program: 00d010910c09
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - there is no Object.observe
    - timer
    seen: node10, node20, chrome
