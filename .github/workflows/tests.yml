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
        include:
          - { runner: macos-15, python: "3.14" }
          - { runner: macos-15-intel, python: "3.11" }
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

  # The Makefile needs a POSIX system.
  windows:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2025, python: "3.11" }
          - { runner: windows-2025, python: "3.14" }
          - { runner: windows-11-arm, python: "3.14" }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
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
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: make --silent packages | xargs apt-get install --yes --no-install-recommends
      - uses: mamba-org/setup-micromamba@v3
      - run: make lint test-suites
