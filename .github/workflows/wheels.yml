name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz

  # pyproject.toml says which wheels to build and how to test each.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, machine: x86_64 }
          - { runner: ubuntu-24.04-arm, machine: aarch64 }
          - { runner: ubuntu-24.04, machine: s390x }
          - { runner: macos-15-intel, machine: x86_64 }
          - { runner: macos-15, machine: arm64 }
          - { runner: windows-2025, machine: AMD64 }
          - { runner: windows-11-arm, machine: ARM64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: matrix.machine == 's390x'
        uses: docker/setup-qemu-action@v4
        with:
          platforms: s390x
      - run: python -m pip install "cibuildwheel>=4.4,<5"
      - run: python -m cibuildwheel --archs ${{ matrix.machine }}
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.runner }}-${{ matrix.machine }}
          path: wheelhouse/*.whl
