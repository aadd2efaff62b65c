# Written by `loopdiff bless`.
program: 9be7ccff3b10
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - job 1
    - first next
    - job 2
    - return
    - late next
    - job 3
    - job 4
    seen: node10, node20, chrome
