# Written by `loopdiff bless`.
program: e0a64f83b4ca
expect:
- runtimes: node10
  outputs:
  - lines:
    - timer a
    - timer b
    - then a
    - then b
    seen: node10
  - lines:
    - timer a
    - then a
    - timer b
    - then b
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - timer a
    - then a
    - timer b
    - then b
    seen: node20, chrome
