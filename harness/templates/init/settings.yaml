# The runtimes to check when --on is not given.
on: [node10, node20, chrome]

# When to stop a run.
timeout: 10s

# Your own runtimes: any command, or a known runtime with scripts around each case.
# runtimes:
#   my-engine:
#     command: [./build/my-engine, '{file}']
#     conforms-to: node20
#   my-polyfill:
#     base: node20
#     before: install-polyfill.js
#     conforms-to: node20
