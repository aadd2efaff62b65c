# Written by `loopdiff bless`.
program: d8e7113c71bd
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 0 ms
    - overdue
    - nested 0 ms
    seen: node10, node20, chrome
