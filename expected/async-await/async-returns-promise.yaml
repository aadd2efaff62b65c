# Written by `loopdiff bless`.
program: 8e10cf059a9f
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 'async function: function'
    - 'plain function: function'
    - 'async call: promise'
    - 'plain call: string'
    seen: node10, node20, chrome
