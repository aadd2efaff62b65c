# Written by `loopdiff bless`.
program: c9564342380e
expect:
- runtimes: node10
  outputs:
  - lines:
    - first 1.9 ms
    - second 1.9 ms
    - 1.1 ms
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - first 1.9 ms
    - 1.1 ms
    - second 1.9 ms
    seen: node20, chrome
