# Written by `loopdiff bless`.
program: c661fe7570cf
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - earlier tick
    - 'Warning: TimeoutOverflowWarning'
    - 'Warning: TimeoutOverflowWarning'
    - later tick
    seen: node10, node20
