"""Whole jobs at ML-DSA-65, from a key file's bytes to the answer, by us and by `cryptography`.

Every call reads its key afresh. Jobs and operations are those of `peers.py`.
"""

import base64
import json
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import pydilithium as dl

import peers

LEVEL = 65
RIVAL = "cryptography"
TITLES = {
    "pem": "Load a public PEM, and verify",
    "der": "The same from DER",
    "jwk": "The same from a JSON Web Key",
    "certificate": "The same from a PEM certificate",
    "private_pem": "Load a private PEM, and sign",
    "write_pem": "Write a public PEM",
}
_KEY_COUNT = 32


class Sample(NamedTuple):
    """One key in each form, and a message that it has signed."""

    files: dict[str, bytes]
    message: bytes
    signature: bytes


def _sample(level: int, message: bytes) -> Sample:
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import Encoding

    from pydilithium.integrations.cryptography import signer, to_cryptography

    key = dl.PrivateKey.generate(f"ML-DSA-{level}")
    public, now = key.public_key(), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Release signing,O=Example,C=US")
    certificate = (
        x509.CertificateBuilder(name, name, to_cryptography(public), 1, now, now + timedelta(90))
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(signer(key), None)
    )
    files = {
        "pem": public.to_pem(),
        "der": public.to_der(),
        "jwk": json.dumps(public.to_jwk()).encode(),
        "certificate": certificate.public_bytes(Encoding.PEM),
        "private_pem": key.to_private_pem(),
    }
    return Sample(files, message, key.sign(message))


def _operations(
    level: int, loaders: dict[str, Callable[[bytes], object]], to_pem: Callable[[object], bytes]
) -> peers.Operations:
    samples = [_sample(level, message) for message in peers.messages(_KEY_COUNT)]

    def verifying(form: str, count: int) -> peers.Job:
        load = loaders[form]
        rows = [(each.files[form], *each[1:]) for each in islice(cycle(samples), count)]
        return lambda: len([load(data).verify(sig, message) for data, message, sig in rows])

    def signing(count: int) -> peers.Job:
        load = loaders["private_pem"]
        rows = list(zip(peers.messages(count), cycle(s.files["private_pem"] for s in samples)))
        return lambda: len([load(data).sign(message) for message, data in rows])

    def writing(count: int) -> peers.Job:
        pairs = [(loaders["pem"](each.files["pem"]), each.files["pem"]) for each in samples]
        rows = list(islice(cycle(pairs), count))
        return lambda: sum(to_pem(key) == expected for key, expected in rows)

    public_forms = {form: partial(verifying, form) for form in loaders if form != "private_pem"}
    return public_forms | {"private_pem": signing, "write_pem": writing}


def ours(backend: str, level: int) -> peers.Operations:
    loaders = dict.fromkeys(("pem", "der", "jwk", "certificate"), dl.load_public_key)
    operations = _operations(
        level, loaders | {"private_pem": dl.load_private_key}, dl.PublicKey.to_pem
    )
    return peers.on_backend(backend, operations)


def cryptography(level: int) -> peers.Operations:
    from cryptography import x509
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import mldsa

    from_bytes = getattr(mldsa, f"MLDSA{level}PublicKey").from_public_bytes

    def from_jwk(data: bytes) -> object:
        """It has no reader of its own, so this is the least that a program would do."""
        return from_bytes(base64.urlsafe_b64decode(json.loads(data)["pub"] + "=="))

    loaders = {
        "pem": serialization.load_pem_public_key,
        "der": serialization.load_der_public_key,
        "jwk": from_jwk,
        "certificate": lambda data: x509.load_pem_x509_certificate(data).public_key(),
        "private_pem": partial(serialization.load_pem_private_key, password=None),
    }
    options = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    return _operations(level, loaders, lambda key: key.public_bytes(*options))


def contenders() -> list[peers.Contender]:
    """Each backend and then the rival, or none if the rival, which makes the inputs, is missing."""
    (version,) = (peer.version for peer in peers.PEERS if peer.name == RIVAL)
    backends = [
        peers.Contender(f"pydilithium-{name}", dl.__version__, partial(ours, name), (*TITLES,))
        for name in dl.backends.available()
    ]
    return [*backends, peers.Contender(RIVAL, version, cryptography, (*TITLES,))] if version else []
