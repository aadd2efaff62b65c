# Written by `loopdiff bless`.
program: c6fe21fe02f3
expect:
- runtimes: node10
  outputs:
  - lines:
    - aborted
    - aborted, a tick later
    - end
    - close
    - aborted, two ticks later
    - end, a tick later
    - close, a tick later
    - end, two ticks later
    - close, two ticks later
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - aborted
    - aborted, a tick later
    - aborted, two ticks later
    - error
    - close
    - error, a tick later
    - close, a tick later
    - error, two ticks later
    - close, two ticks later
    seen: node20
