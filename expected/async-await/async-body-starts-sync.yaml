# Written by `loopdiff bless`.
program: 067d1f3be19a
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - before await
    - call returned
    - 'after await: reply'
    seen: node10, node20, chrome
