# Written by `loopdiff bless`.
program: 9b42ed2bd935
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - due at 32 ms
    - due at 35 ms
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - due at 35 ms
    - due at 32 ms
    seen: chrome
