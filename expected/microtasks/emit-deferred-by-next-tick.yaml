# Written by `loopdiff bless`.
program: c62a9013ee78
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - listeners added
    - heard the deferred event
    seen: node10, node20
