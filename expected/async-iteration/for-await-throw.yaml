# Written by `loopdiff bless`.
program: 0e4b8ac7fc8e
expect:
- runtimes: node10
  outputs:
  - lines:
    - job 1
    - job 2
    - job 3
    - cleanup
    - job 4
    - job 5
    - job 6
    - caught at a
    - job 7
    - job 8
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - job 1
    - job 2
    - cleanup
    - job 3
    - job 4
    - caught at a
    - job 5
    - job 6
    - job 7
    - job 8
    seen: node20, chrome
