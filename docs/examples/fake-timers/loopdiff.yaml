runtimes:
  fake-timers:
    base: node20
    before: install.js
    after: advance.js
    conforms-to: node20
