# Written by `loopdiff bless`.
program: c9a99f3ce9ce
expect:
- runtimes: chrome
  outputs:
  - lines:
    - 'depth 1: at once'
    - 'depth 2: at once'
    - 'depth 3: at once'
    - 'depth 4: at once'
    - 'depth 5: at once'
    - 'depth 6: at once'
    - 'depth 7: at once'
    - 'depth 8: at once'
    seen: chrome
