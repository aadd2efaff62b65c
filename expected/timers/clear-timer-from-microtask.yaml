# Written by `loopdiff bless`.
program: 43f54bf24a5c
expect:
- runtimes: node10
  outputs:
  - lines:
    - first
    - second
    - third
    - clearing
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - first
    - clearing
    - third
    seen: node20, chrome
