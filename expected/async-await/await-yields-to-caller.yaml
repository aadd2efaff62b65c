# Written by `loopdiff bless`.
program: 23a3ef0cd1cf
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - outer starts
    - inner runs
    - caller goes on
    - outer resumes
    seen: node10, node20, chrome
