# Written by `loopdiff bless`.
program: 0b3c98d19858
expect:
- runtimes: chrome
  outputs:
  - lines:
    - then before the mutations
    - 'older observer, records: 2'
    - 'newer observer, records: 1'
    - then between the mutations
    - then from the observer
    seen: chrome
