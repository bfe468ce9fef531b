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
        python: ["3.11", "3.14t", "3.15", "3.15t"]
        include:
          - { runner: macos-15, python: "3.15" }
          - { runner: macos-15-intel, python: "3.11" }
    runs-on: ${{ matrix.runner }}
    env:
      PYDILITHIUM_WERROR: "1"
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: make demo test

  # The Makefile needs a POSIX system.
  windows:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2025, python: "3.11" }
          - { runner: windows-2025, python: "3.15" }
          - { runner: windows-11-arm, python: "3.15" }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[test]"
      - run: python -m pytest -q -n auto tests/core tests/api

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
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - run: make --silent packages | xargs apt-get install --yes --no-install-recommends
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      - run: make lint docs test-suites
