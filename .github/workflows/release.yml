name: Release

# A tag builds, checks and publishes. A run by hand stops before publishing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

concurrency:
  group: release-${{ github.ref }}

jobs:
  sdist:
    name: Build the sdist
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: |
          test -f "dist/pydilithium-${GITHUB_REF_NAME#v}.tar.gz" ||
            { echo "The tag is $GITHUB_REF_NAME, but the source builds $(ls dist)." >&2; exit 1; }
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: dist-source
          path: dist/*.tar.gz
          if-no-files-found: error

  # There is no checkout, so a file that the sdist lacks fails here. Its pyproject.toml says which
  # wheels to build and how to test each.
  wheels:
    name: Build the wheels for ${{ matrix.machine }} on ${{ matrix.runner }}
    needs: sdist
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
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          name: dist-source
          path: dist
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: "3.13"
      - if: matrix.machine == 's390x'
        uses: docker/setup-qemu-action@ce360397dd3f832beb865e1373c09c0e9f86d70a # v4.0.0
        with:
          platforms: s390x
          cache-image: false
      - run: python -m pip install "cibuildwheel>=4.4,<5"
      - run: python -m cibuildwheel dist/*.tar.gz
        shell: bash
        env:
          CIBW_ARCHS: ${{ matrix.machine }}
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: dist-${{ matrix.runner }}-${{ matrix.machine }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  site:
    name: Build the manual
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - run: make docs
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: site
          path: build/site
          if-no-files-found: error

  check:
    name: Check the distributions
    needs: wheels
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - run: pipx run twine check --strict dist/*

  # The only job that can publish. It runs none of the project's code.
  publish:
    name: Publish to PyPI
    if: github.event_name == 'push'
    needs: [check, site]
    runs-on: ubuntu-24.04
    environment: pypi # A maintainer approves each run.
    permissions:
      id-token: write # For trusted publishing, and for signing the attestations.
    steps:
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@dc37677b2e1c63e2034f94d8a5b11f265b73ba33 # v1.14.2
        with:
          attestations: true
