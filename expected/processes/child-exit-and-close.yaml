# Written by `loopdiff bless`.
program: 28209ef9a9ac
expect:
- runtimes: node10, node20
  from: calm
  outputs:
  - lines:
    - exit and end of output
    - close
    seen: node10, node20
