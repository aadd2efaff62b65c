# Written by `loopdiff bless`.
program: eff5190ed3ee
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - created
    - request sent
    - value response, done false
    - value undefined, done true
    seen: node10, node20, chrome
