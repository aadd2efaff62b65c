# Written by `loopdiff bless`.
program: 5ed91122681f
expect:
- runtimes: chrome
  outputs:
  - lines:
    - 'fewer frames than tasks: true'
    seen: chrome
