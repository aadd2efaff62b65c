# Written by `loopdiff bless`.
program: 5cdc18b1b414
expect:
- runtimes: node10
  outputs:
  - lines:
    - second immediate
    - caught soon
    - 'unhandled: late'
    - 'unhandled: never'
    - tick after late
    - tick after never
    - caught late
    - handled after all
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - caught soon
    - 'unhandled: late'
    - 'unhandled: never'
    - tick after late
    - tick after never
    - second immediate
    - caught late
    - handled after all
    seen: node20
