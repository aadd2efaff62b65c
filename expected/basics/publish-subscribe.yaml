# Written by `loopdiff bless`.
program: cb355078964b
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - subscriber got hello
    - publish returned
    seen: node10, node20, chrome
