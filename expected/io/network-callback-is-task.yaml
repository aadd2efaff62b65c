# Written by `loopdiff bless`.
program: 7bbbafda1155
expect:
- runtimes: chrome
  outputs:
  - lines:
    - script ends
    - then 1
    - then 2
    - response 200
    seen: chrome
