# Written by `loopdiff bless`.
program: 5abe080330c6
expect:
- runtimes: chrome
  outputs:
  - lines:
    - script ends
    - then 1
    - then 2
    - frame
    seen: chrome
