# Written by `loopdiff bless`.
program: 8c37dc6b36ed
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - finally after fulfilment
    - finally after rejection
    - job 1
    - job 2
    - job 3
    - then
    - catch
    - job 4
    - job 5
    seen: node10, node20, chrome
