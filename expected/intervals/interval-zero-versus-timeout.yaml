# Written by `loopdiff bless`.
program: 9bfd46159244
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - run 1
    - outer timer
    - inner timer
    - run 2
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - run 1
    - outer timer
    - run 2
    - inner timer
    seen: chrome
