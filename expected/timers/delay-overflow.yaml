# Written by `loopdiff bless`.
program: df06ccd4a6ff
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 'Warning: TimeoutOverflowWarning'
    - 2^32 + 100 ms
    - 50 ms
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - 50 ms
    - 2^32 + 100 ms
    seen: chrome
