"""Data in no format that is read here: a raw key, whose length is all it shows, or a stranger."""

from __future__ import annotations

import re

from ..parameters import ParameterSet
from . import algorithms, jwk
from .records import Kind

UNKNOWN = "the data is not PEM, DER or a JSON Web Key"
OPENSSH = "this is an OpenSSH key, whose signatures `ssh-keygen -Y verify` checks"
OPENPGP = "this is an OpenPGP key, which only OpenPGP software reads"

_READERS = {
    "seed": "PrivateKey.from_seed",
    "private key": "PrivateKey.from_expanded_bytes",
    "public key": "PublicKey.from_bytes",
    "key pair": "PrivateKey.from_expanded_bytes, given the first part,",
}
_JAVA = (
    "this is a JKS or JCEKS key store; convert it with `keytool -importkeystore "
    "-srckeystore OLD -destkeystore NEW.p12 -deststoretype PKCS12`"
)
_COSE = "this is a COSE key; take out its public key, label -1, and read that as a raw key"

# An OpenPGP packet's tag and length, and then a key's version, time and algorithm.
_PACKET = rb"(?:%b(?:[\0-\xbf]|[\xc0-\xdf].|\xff\0\0..)|%b.|%b..)[\4-\6].{4}[\1-\x24]"
_STRANGERS = [
    (rb"\xfe\xed\xfe\xed|\xce\xce\xce\xce", Kind.UNREADABLE, _JAVA),
    (_PACKET % (b"\xc5", b"\x94", b"\x95"), Kind.PRIVATE, OPENPGP),
    (_PACKET % (b"\xc6", b"\x98", b"\x99"), Kind.UNREADABLE, OPENPGP),
    # A CBOR map with the key type AKP and an algorithm from -48 to -50, in either order.
    (rb"[\xa3-\xa9](?=.{0,80}\x01\x07)(?=.{0,80}\x03\x38[\x2f-\x31])", Kind.UNREADABLE, _COSE),
    (rb".{0,400}?(?:ssh|ecdsa)-[!-~]{1,60} AAAA", Kind.UNREADABLE, OPENSSH),
]


def sizes(params: ParameterSet) -> dict[int, str]:
    return {
        params.seed_size: "seed",
        params.private_key_size: "private key",
        params.public_key_size: "public key",
        params.private_key_size + params.public_key_size: "key pair",
    }


def parameter_sets(data: bytes) -> list[ParameterSet]:
    """Those that have a key of this length."""
    return [params for params in algorithms.PARAMETER_SETS if len(data) in sizes(params)]


def kind_of(data: bytes) -> str | None:
    """What the length fits. No length is two kinds."""
    return next((sizes(params)[len(data)] for params in parameter_sets(data)), None)


def describe(data: bytes, text: str) -> tuple[Kind, str]:
    """What can be said of these bytes, which were read from this text."""
    if kind := kind_of(data):
        cause = f"{len(data)} bytes may be a raw {kind}, which {_READERS[kind]} reads"
        return Kind.UNREADABLE, cause
    for pattern, known, cause in _STRANGERS:
        if re.match(pattern, data, re.DOTALL):
            return known, cause
    text = text.strip()
    if not text:
        cause = "the data is empty"
    elif any(len(data) == params.signature_size for params in algorithms.PARAMETER_SETS):
        cause = f"{len(data)} bytes is the size of a signature"
    elif text.startswith(("{", "[")) and "\ufffd" not in text:  # Raw bytes can start so too.
        cause = jwk.NOT_A_KEY
    elif text.endswith((".pem", ".der", ".key", ".pub", ".crt", ".jwk", ".json")):
        cause = "this looks like a file's name; pass its contents"
    else:
        cause = UNKNOWN
    return Kind.UNREADABLE, cause
