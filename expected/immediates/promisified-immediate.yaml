# Written by `loopdiff bless`.
program: 45c855a82f34
expect:
- runtimes: node10
  outputs:
  - lines:
    - plain immediate
    - promised immediate
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - promised immediate
    - plain immediate
    seen: node20
