# Written by `loopdiff bless`.
program: 2904d71a065b
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 20 microtasks done
    - timer
    seen: node10, node20, chrome
