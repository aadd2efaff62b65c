name: loopdiff
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          NODE_VERSION
      - STEPS
      - if: ${{ !cancelled() }}
        run: SUMMARY_COMMAND
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: loopdiff-report
          path: REPORT_FOLDER
