name: loopdiff
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Set the repository variable LOOPDIFF_GIT to the URL that you install loopdiff from.
      - run: cargo install --locked --git "$LOOPDIFF_GIT" loopdiff
        env:
          LOOPDIFF_GIT: ${{ vars.LOOPDIFF_GIT }}
      - run: loopdiff runtimes install
      - run: loopdiff report --out loopdiff-report
      - if: ${{ !cancelled() }}
        run: cat loopdiff-report/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: loopdiff-report
          path: loopdiff-report
