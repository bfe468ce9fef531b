"""Key files to and from plain records: PKCS#7, #8, #10 and #12, X.509 and JSON Web Keys.

Nothing here knows the key classes. pyasn1 is slow to import, so `import pydilithium` loads none of
these modules.
"""
