on: [node10, node20, chrome, patched]
timeout: 30s
runtimes:
  patched: {base: node20, before: patch.cjs, conforms-to: node20}
