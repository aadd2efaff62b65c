# Written by `loopdiff bless`.
program: 64958c1dfa0e
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - job 1
    - job 2
    - adopted by an executor
    - job 3
    - adopted by a reaction
    - job 4
    - job 5
    seen: node10, node20, chrome
