name: Compare with live Spark
run-name: Compare with live Spark, from seed ${{ inputs.seed || github.run_id }}

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      seed:
        description: The first case's seed, to repeat a run

permissions:
  contents: read

jobs:
  conformance:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
      - run: ./build.sh conformance
        env:
          KRYOSCOPE_SEED: ${{ inputs.seed || github.run_id }}
