"""Key files to and from plain records: PKCS#7, #8, #10 and #12, X.509 and JSON Web Keys.

`listing` turns a file into its entries, and chooses none. Nothing here knows the key classes.
pyasn1 is slow to import, so only `asn1`, `encryption` and `pkcs12` use it, and they load on demand.
"""
