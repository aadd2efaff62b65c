# Written by `loopdiff bless`.
program: bf9a72aae7f8
expect:
- runtimes: node10
  outputs:
  - lines:
    - data a
    - data b
    - data c
    - finish
    - written
    - finish, a tick later
    - immediate
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - data a
    - data b
    - data c
    - written
    - finish
    - finish, a tick later
    - immediate
    seen: node20
