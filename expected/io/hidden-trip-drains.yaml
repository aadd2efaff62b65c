# Written by `loopdiff bless`.
program: b8fb10190de5
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - handler
    - tick
    - immediate
    - file read
    seen: node10, node20
