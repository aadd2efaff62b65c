# Written by `loopdiff bless`.
program: 5fb21570a04f
expect:
- runtimes: chrome
  outputs:
  - lines:
    - 'fewer frames than tasks: true'
    seen: chrome
  - lines:
    - 'fewer frames than tasks: false'
