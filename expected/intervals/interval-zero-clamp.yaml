# Written by `loopdiff bless`.
program: e8c3d7c8d6e5
expect:
- runtimes: chrome
  outputs:
  - lines:
    - 'run 1: at once'
    - 'run 2: at once'
    - 'run 3: at once'
    - 'run 4: at once'
    - 'run 5: at once'
    - 'run 6: at once'
    - 'run 7: clamped'
    seen: chrome
