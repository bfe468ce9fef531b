"""Generates a key at each level, signs, verifies, and shows that a changed message is refused."""

import pydilithium as dl

for params in (dl.ML_DSA_44, dl.ML_DSA_65, dl.ML_DSA_87):
    key = dl.PrivateKey.generate(params)
    signature = key.sign(b"hello")
    key.public_key().verify(signature, b"hello")
    try:
        key.public_key().verify(signature, b"hellO")
    except dl.InvalidSignature:
        print(
            f"{params} on {key.backend}: {len(signature)}-byte signature verified, change refused"
        )
    else:
        raise SystemExit("a changed message was accepted")
