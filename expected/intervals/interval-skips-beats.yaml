# Written by `loopdiff bless`.
program: 5397a63822c1
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 'fewer than six beats: true'
    seen: node10, node20, chrome
