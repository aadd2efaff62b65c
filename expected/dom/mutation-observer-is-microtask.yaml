# Written by `loopdiff bless`.
program: ca24f1fb5af7
expect:
- runtimes: chrome
  outputs:
  - lines:
    - script ends
    - earlier then
    - observer
    - later then
    - timer
    seen: chrome
