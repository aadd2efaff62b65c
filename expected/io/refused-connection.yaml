# Written by `loopdiff bless`.
program: 401d135d0900
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - error ECONNREFUSED
    - immediate
    seen: node10, node20
