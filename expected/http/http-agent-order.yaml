# Written by `loopdiff bless`.
program: 384423c8783f
expect:
- runtimes: node10
  outputs:
  - lines:
    - /first on connection 1
    - /second on connection 2
    - /third on connection 1
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - /first on connection 1
    - /second on connection 2
    - /third on connection 2
    seen: node20
