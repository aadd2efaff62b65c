# Written by `loopdiff bless`.
program: d87b211b326f
expect:
- runtimes: node10
  outputs:
  - lines:
    - ready
    - job 1
    - job 2
    - job 3
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - job 1
    - job 2
    - ready
    - job 3
    seen: node20
