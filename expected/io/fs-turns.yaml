# Written by `loopdiff bless`.
program: d07f3b255472
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'stat: 1'
    - 'readFile of a missing file: 1'
    - 'readFile: 4'
    - 'promises.readFile: 5'
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - 'stat: 1'
    - 'readFile of a missing file: 1'
    - 'readFile: 4'
    - 'promises.readFile: 4'
    seen: node20
