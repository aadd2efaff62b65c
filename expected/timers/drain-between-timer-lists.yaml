# Written by `loopdiff bless`.
program: 26f07b36704b
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 1 ms
    - then
    - 2 ms
    seen: node10, node20, chrome
