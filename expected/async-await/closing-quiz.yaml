# Written by `loopdiff bless`.
program: e15f607ae8cc
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - task starts
    - awaited executor
    - script ends
    - task resumes
    - timer starts
    - timer executor
    - timer ends
    - timer then
    seen: node10, node20, chrome
