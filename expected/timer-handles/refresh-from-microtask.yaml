# Written by `loopdiff bless`.
program: bc7bbc92fd8f
expect:
- runtimes: node10
  outputs:
  - lines:
    - first
    - second
    - third
    - refreshing
    - immediate
    - second
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first
    - refreshing
    - second
    - third
    - immediate
    seen: node20
