# Written by `loopdiff bless`.
program: bae6d5103c3d
expect:
- runtimes: node10
  outputs:
  - lines:
    - Uncaught SyntaxError
    exit: 1
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - then 1
    - module resumes
    - then 2
    - then 3
    - timer
    seen: node20, chrome
