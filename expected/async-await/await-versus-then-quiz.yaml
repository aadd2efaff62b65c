# Written by `loopdiff bless`.
program: 6d6778ccb255
expect:
- runtimes: node10
  outputs:
  - lines:
    - script starts
    - outer starts
    - inner runs
    - executor
    - script ends
    - then
    - outer resumes
    - timer
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - script starts
    - outer starts
    - inner runs
    - executor
    - script ends
    - outer resumes
    - then
    - timer
    seen: node20, chrome
