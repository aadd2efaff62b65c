# Written by `loopdiff bless`.
program: f94ec4a1ddc0
expect:
- runtimes: node10
  outputs:
  - lines:
    - request end
    - sending response
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - request end
    - 'request close: client gone?'
    - sending response
    seen: node20
