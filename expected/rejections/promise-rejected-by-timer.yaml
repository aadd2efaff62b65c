# Written by `loopdiff bless`.
program: 3dc9a7045b2e
expect:
- runtimes: node10, chrome
  outputs:
  - lines:
    - caught refused
    - 'Uncaught (in promise) Error: refused'
    seen: node10, chrome
- runtimes: node20
  outputs:
  - lines:
    - caught refused
    - 'Uncaught (in promise) Error: refused'
    exit: 1
    seen: node20
