name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  arm64:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/package
      - run: target/npm-build/release/loopdiff check --builtin --on ref:node20
      - uses: actions/upload-artifact@v7
        with:
          name: arm64
          path: target/npm/loopdiff-linux-arm64-*.tgz

  # The launcher is packed last, so that it depends on both platforms.
  release:
    needs: arm64
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/download-artifact@v8
        with:
          name: arm64
          path: target/npm
      - run: ci/package npm
      - name: The tag names the version
        run: test -f "target/npm/loopdiff-${GITHUB_REF_NAME#v}.tgz"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes target/npm/*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
