name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  make:
    strategy:
      fail-fast: false
      matrix:
        steps: [lint compatible generated, test, python intel race nocgo, platforms]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
      - run: make tools ${{ matrix.steps }} SUDO=sudo
