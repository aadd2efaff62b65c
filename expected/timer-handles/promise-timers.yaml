# Written by `loopdiff bless`.
program: 6b8467571092
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught Error: Cannot find module ''timers/promises'''
    exit: 1
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - promised timer
    - timer
    - promised immediate
    - immediate
    - yield
    - with a signal
    - last immediate
    seen: node20
