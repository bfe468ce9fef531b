name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# The public vectors are no part of the repository, so their tests are skipped here.
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        python: ["3.11", "3.14", "3.14t"]
    runs-on: ${{ matrix.runner }}
    env:
      PYDILITHIUM_WERROR: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make demo test

  # The emulators' recipes are Debian 12's.
  suites:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --security-opt seccomp=unconfined # The sanitizers turn address randomisation off.
    env:
      PYDILITHIUM_WERROR: "1"
    steps:
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates git make
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: make --silent packages | xargs apt-get install --yes --no-install-recommends
      - uses: mamba-org/setup-micromamba@v2
      - run: make lint test-suites
