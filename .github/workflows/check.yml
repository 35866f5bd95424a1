name: Lint and test

on:
  # A push to main comes here through pages.yml, which waits for the result.
  push:
    branches-ignore: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        task: [lint, test]
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: ./build.sh "$TASK"
        env:
          TASK: ${{ matrix.task }}
          # Ubuntu lets only a packaged browser start its sandbox.
          KRYOSCOPE_CHROMIUM: /usr/bin/google-chrome
