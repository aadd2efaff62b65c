# Written by `loopdiff bless`.
program: 51477da71b1d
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
    - 'depth 7: clamped'
    - 'depth 8: clamped'
    seen: chrome
