name: CI

on:
  push:
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: '0 4 * * 1'

permissions:
  contents: read

jobs:
  ci:
    name: ${{ matrix.script }}
    strategy:
      fail-fast: false
      matrix:
        script: ${{ fromJSON(contains('push pull_request', github.event_name) && '[".ci/run"]' || '["ci/runtimes", "ci/package"]') }}
    runs-on: ubuntu-latest
    # A container has no user namespaces, which Chrome needs for a user who is not root.
    container: ${{ matrix.script != 'ci/package' && 'rust:1.100-bookworm' || '' }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: ${{ matrix.script }}
