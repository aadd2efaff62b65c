# Written by `loopdiff bless`.
program: a52813a16222
expect:
- runtimes: node10
  outputs:
  - lines:
    - returnsNothing
    - job 1
    - returnsValue
    - returnsUndefined
    - fallsOffTheEnd
    - job 2
    - job 3
    - returnsPromise
    - job 4
    - job 5
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - returnsNothing
    - fallsOffTheEnd
    - job 1
    - returnsValue
    - returnsPromise
    - returnsUndefined
    - job 2
    - job 3
    - job 4
    - job 5
    seen: node20, chrome
