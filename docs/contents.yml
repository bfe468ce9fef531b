# The site's table of contents. The README lists the same pages in the same groups.
root: README
subtrees:
  - caption: Using it
    entries:
      - file: docs/python
      - file: docs/command-line
      - file: docs/key-formats
      - file: docs/at-scale
      - file: docs/integrations
      - file: docs/composite
      - file: docs/porting
      - file: docs/reference
        subtrees:
          - hidden: false
            maxdepth: 1
            entries:
              - file: docs/reference/package
              - file: docs/reference/optional
              - file: docs/reference/lab
              - file: docs/reference/model
  - caption: Security and proofs
    entries:
      - file: docs/security
      - file: docs/proofs
      - file: docs/architecture
  - caption: Platforms and firmware
    entries:
      - file: docs/packaging
      - file: docs/backends
      - file: docs/c-api
      - file: docs/firmware
  - caption: Speed
    entries:
      - file: docs/performance
  - caption: The lab and the papers
    entries:
      - file: docs/lab
        entries:
          - glob: notebooks/*
      - file: docs/signing-methods
      - file: docs/papers
  - caption: The project
    entries:
      - file: CHANGELOG
      - file: SECURITY
      - file: CONTRIBUTING
