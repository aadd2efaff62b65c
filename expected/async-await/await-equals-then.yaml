# Written by `loopdiff bless`.
program: 7a3c0adc7b3a
expect:
- runtimes: node10
  outputs:
  - lines:
    - await form starts
    - then form starts
    - then form resumes
    - await form resumes
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - await form starts
    - then form starts
    - await form resumes
    - then form resumes
    seen: node20, chrome
