# Written by `loopdiff bless`.
program: d8ada9977f3d
expect:
- runtimes: node10, node20, chrome
  from: case
  outputs:
  - lines:
    - heads
    seen: node10, node20, chrome
  - lines:
    - tails
    seen: node10, node20, chrome
