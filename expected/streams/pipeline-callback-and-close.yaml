# Written by `loopdiff bless`.
program: 184fd0138e9f
expect:
- runtimes: node10
  from: explored
  outputs:
  - lines:
    - finished
    - pipeline done
    - source closed
    seen: node10
  - lines:
    - source closed
    - finished
    - pipeline done
- runtimes: node20
  from: explored
  outputs:
  - lines:
    - finished
    - source closed
    - pipeline done
    seen: node20
  - lines:
    - source closed
    - finished
    - pipeline done
