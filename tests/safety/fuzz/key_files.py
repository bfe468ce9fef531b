"""An atheris fuzzer: the key loaders raise InvalidKey, or give a key that survives a round trip.

The first argument is the corpus, a folder that this fills with files of every kind.
"""

import base64
import json
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pydilithium", "pyasn1"]):
    import pydilithium as dl
    from pydilithium import _loading  # noqa: F401
    from pydilithium._formats import encryption

from harness import key_files as files

# Edited costs would spend the whole run in key derivation.
encryption._MAX_ITERATIONS = encryption._MAX_SCRYPT_WORK = 256


def seeds():
    key, old = (dl.PrivateKey.from_seed(name, bytes(32)) for name in ("ML-DSA-44", "Dilithium2"))
    public = key.public_key()
    labelled = [
        ("PRIVATE KEY", files.seed_file(key)),
        ("PRIVATE KEY", key.to_private_der(form="both")),
        ("PRIVATE KEY", files.pkcs8(key.params, key.to_seed(), public.to_bytes())),
        ("PRIVATE KEY", files.pkcs8(old.params, files.octets(old.to_expanded_bytes()))),
        ("ENCRYPTED PRIVATE KEY", files.encrypted(files.pbkdf2(1, files.integer(32)))),
        ("ENCRYPTED PRIVATE KEY", files.encrypted(files.scrypt(2, 1, 1))),
        ("PUBLIC KEY", files.public_file(key)),
        ("CERTIFICATE", files.certificate(key)),
    ]
    for label, der in labelled:
        yield from (der, files.pem(label, der).encode())
    short = files.pem(*labelled[0])
    yield from (short.encode("utf-16"), base64.b64encode(short.encode()), repr(short).encode())
    for jwk in (key.to_private_jwk(), public.to_jwk(), {"keys": [public.to_jwk()]}):
        yield json.dumps(jwk).encode()


def load(data):
    private = public = None
    with suppress(dl.InvalidKey):
        private = dl.load_private_key(data, b"password")
    with suppress(dl.InvalidKey):
        public = dl.load_public_key(data)
    if private:
        again = dl.load_private_key(private.to_private_der())
        assert again.to_expanded_bytes() == private.to_expanded_bytes()
    if public:
        assert dl.load_public_key(public.to_der()) == public


if __name__ == "__main__":
    for number, seed in enumerate(seeds()):
        Path(sys.argv[1], f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv, load)
    atheris.Fuzz()
