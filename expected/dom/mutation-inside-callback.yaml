# Written by `loopdiff bless`.
program: 4abf9108c9e8
expect:
- runtimes: chrome
  outputs:
  - lines:
    - first observer
    - 'waiting observer, records: 2'
    - then before the mutations
    - third observer
    - then after the mutations
    seen: chrome
