# Written by `loopdiff bless`.
program: b58422e1de3e
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - one
    - a fraction of one
    - 'null'
    - no delay
    - the string 50
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - a fraction of one
    - 'null'
    - no delay
    - one
    - the string 50
    seen: chrome
