"""Works out what some data is, and picks the key's record from it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum

from .._native import byte_view
from .._types import Buffer, KeyData
from ..errors import InvalidKey
from . import algorithms, asn1, encryption, jwk, pkcs8, raw, spki, texts
from .records import PrivateRecord, PublicRecord

MAX_SIZE = 2**20
_MAX_BLOCKS = 32

UNKNOWN = "the data is not PEM, DER or a JSON Web Key"

# The tag of a SEQUENCE is also the digit 0. No text goes on with a long length, or with a short
# one and then the tag of an INTEGER or of an algorithm's OID.
_DER_START = re.compile(rb"\x30(?:[\x80-\x84]|[\x01-\x7f](?:\x30[\x01-\x7f])?[\x02\x06])")

# A SEQUENCE that opens with a content type under 1.2.840.113549.1.7, or with version 3.
_SEQUENCE = rb"(?s)\x30(?:[\x00-\x80]|\x81.|\x82..|\x83...|\x84....)"
PKCS7_START = re.compile(_SEQUENCE + rb"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07")
_PKCS12_START = re.compile(_SEQUENCE + rb"\x02\x01\x03\x30")
_JAVA_KEY_STORE_STARTS = (b"\xfe\xed\xfe\xed", b"\xce\xce\xce\xce")

_RAW_READERS = {
    "seed": "PrivateKey.from_seed",
    "private key": "PrivateKey.from_expanded_bytes",
    "public key": "PublicKey.from_bytes",
    "key pair": "PrivateKey.from_expanded_bytes, given the first part,",
}


class Kind(Enum):
    PRIVATE = "private key"
    ENCRYPTED = "encrypted private key"
    PUBLIC = "public key"
    CERTIFICATE = "certificate"
    REQUEST = "certificate request"
    CHAIN = "PKCS#7 chain of certificates"
    BUNDLE = "PKCS#12 bundle"


def _schemas() -> Iterator[tuple[Kind, asn1.Value]]:
    yield Kind.PUBLIC, asn1.PUBLIC_KEY_INFO
    yield Kind.PRIVATE, asn1.PRIVATE_KEY_INFO
    yield Kind.ENCRYPTED, asn1.ENCRYPTED_KEY_INFO
    yield Kind.CERTIFICATE, asn1.signed()  # Last, since it is slow to import.


# Which PEM blocks to read, by the end of their label: the first of these that a file has.
_CONTAINERS = ("PKCS12", "PKCS7", "SIGNED DATA", "CMS", "CERTIFICATE REQUEST")
PRIVATE_FIRST = ("PRIVATE KEY", "PUBLIC KEY", "CERTIFICATE", *_CONTAINERS)
PUBLIC_FIRST = ("PUBLIC KEY", "CERTIFICATE", "PRIVATE KEY", *_CONTAINERS)
_FOREIGN_LABELS = {"RSA", "DSA", "EC", "OPENSSH", "SSH2"}


@dataclass(frozen=True)
class Found:
    """What a file holds."""

    kind: Kind
    notation: str
    content: PrivateRecord | PublicRecord | encryption.EncryptedKey | encryption.Locked


def find(data: KeyData, labels: tuple[str, ...]) -> Found:
    if isinstance(data, Mapping):
        return _from_jwk(data)
    return _from_file(contents(data, MAX_SIZE, "a key"), labels)


def contents(data: Buffer | str, limit: int, what: str) -> bytes | str:
    if isinstance(data, os.PathLike) or (hasattr(data, "read") and not hasattr(data, "__len__")):
        raise TypeError("data must be a key file's contents, not a path or an open file")
    if isinstance(data, str):
        _check_size(len(data), limit, what)
        return data
    with byte_view(data, "data") as view:
        _check_size(len(view), limit, what)
        return view.tobytes()


def _from_file(content: bytes | str, labels: tuple[str, ...]) -> Found:
    try:
        return _from_content(content, labels)
    except InvalidKey:
        key = raw.read(content)
        if key is None or not key.parameter_sets:
            raise
    raise InvalidKey(
        f"no key found: {len(key.data)} bytes may be a raw {key.kind}, "
        f"which {_RAW_READERS[key.kind]} reads"
    )


def _check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InvalidKey(f"the data is over {limit >> 20} MiB, which is too large to be {what}")


def is_der(content: bytes | str) -> bool:
    return isinstance(content, bytes) and bool(_DER_START.match(content))


def is_json(text: str, blocks: list[texts.Block]) -> bool:
    """PEM in a JSON Web Key's member is not its key; PEM in any other JSON is."""
    starts_so, names_a_type = text.startswith(("{", "[")), '"kty"' in text
    return (starts_so and names_a_type) if blocks else (starts_so or names_a_type)


def from_block(block: texts.Block) -> Found:
    return _from_der(_choose([block], PUBLIC_FIRST), "PEM")


def _from_content(content: bytes | str, labels: tuple[str, ...], wrapping: str = "") -> Found:
    # DER comes first, so that PEM text inside a certificate is never taken for the key.
    if isinstance(content, bytes) and _DER_START.match(content):
        return _from_der([content], f"{wrapping}DER")
    text = texts.to_text(content)
    if not text:
        raise InvalidKey("no key found: the data is empty")
    blocks = texts.blocks(text)
    if is_json(text, blocks):
        return _from_jwk(jwk.parse(text))
    if blocks:
        return _from_der(_choose(blocks, labels), f"{wrapping}PEM")
    if not wrapping and (bare := texts.decode_bare(text)):
        inner, notation = bare
        if _DER_START.match(inner) or b"-----BEGIN" in inner or b'"kty"' in inner:
            return _from_content(inner, labels, f"{notation} of ")
        content = inner
    raise InvalidKey(f"no key found: {_diagnose(content, text)}")


def _diagnose(content: bytes | str, text: str) -> str:
    if "PRIVATE KEY" in text or "PUBLIC KEY" in text or "CERTIFICATE" in text:
        return "the PEM BEGIN line is missing or damaged; it needs five hyphens on each side"
    if text.startswith(("ssh-", "ecdsa-sha2-")):
        return f"this is an OpenSSH key; {algorithms.SUPPORTED}"
    if isinstance(content, bytes):
        if content.startswith(_JAVA_KEY_STORE_STARTS):
            return (
                "this is a JKS or JCEKS key store; convert it with `keytool -importkeystore "
                "-srckeystore OLD -destkeystore NEW.p12 -deststoretype PKCS12`"
            )
        if any(len(content) == params.signature_size for params in algorithms.PARAMETER_SETS):
            return f"{len(content)} bytes is the size of a signature"
    elif text.endswith((".pem", ".der", ".key", ".pub", ".crt", ".jwk", ".json")):
        return "this looks like a file's name; pass its contents"
    return UNKNOWN


def _choose(blocks: list[texts.Block], labels: tuple[str, ...]) -> list[bytes]:
    if len(blocks) > _MAX_BLOCKS:
        raise InvalidKey(f"found {len(blocks)} PEM blocks; keep only the key to use")
    for label in labels:
        if chosen := [block for block in blocks if block.label.endswith(label)]:
            break
    else:
        raise InvalidKey(f"found a PEM block labelled {blocks[0].label}, but no key or certificate")
    if len(chosen) == 1 and chosen[0].label.split()[0] in _FOREIGN_LABELS:
        raise algorithms.OtherAlgorithm(
            f"this PEM block is labelled {chosen[0].label}; {algorithms.SUPPORTED}"
        )
    if any("DEK-Info" in (block.body or "") for block in chosen):
        raise InvalidKey(
            "this is an old-style encrypted PEM, with Proc-Type and DEK-Info headers; "
            f"{encryption.PKCS8_ADVICE}"
        )
    # OpenSSL puts its trust settings after a TRUSTED CERTIFICATE.
    encodings = {
        asn1.split(block.decode())[0] if block.label.startswith("TRUSTED") else block.decode()
        for block in chosen
    }
    if len(encodings) > 1 and label != "CERTIFICATE":
        raise InvalidKey(f"found {len(encodings)} {label.lower()}s; keep only the one to use")
    return sorted(encodings)


def _from_der(encodings: list[bytes], notation: str) -> Found:
    """Reads one structure, or a chain of certificates."""
    if len(encodings) == 1 and PKCS7_START.match(encodings[0]):
        from . import pkcs7  # The containers' schemas are slow to import.

        return Found(Kind.CHAIN, notation, pkcs7.from_chain(encodings[0]))
    if len(encodings) == 1 and _PKCS12_START.match(encodings[0]):
        from . import pkcs12

        return Found(Kind.BUNDLE, notation, pkcs12.Bundle(encodings[0]))
    kinds, values = zip(*map(_classify, encodings), strict=True)
    if kinds == (Kind.CERTIFICATE,) and (requested := spki.from_request(values[0])):
        return Found(Kind.REQUEST, notation, requested)
    if set(kinds) == {Kind.CERTIFICATE}:
        return Found(Kind.CERTIFICATE, notation, spki.from_certificates(list(values)))
    if len(values) > 1:
        raise InvalidKey("a block labelled CERTIFICATE holds something else")
    kind, value = kinds[0], values[0]
    if kind is Kind.PUBLIC:
        return Found(kind, notation, spki.from_info(value))
    if kind is Kind.ENCRYPTED:
        return Found(kind, notation, encryption.EncryptedKey(value))
    return Found(kind, notation, pkcs8.from_info(value))


def _classify(data: bytes) -> tuple[Kind, asn1.Value]:
    der, rest = asn1.split(data)
    if rest.strip():
        raise InvalidKey(f"the DER structure is followed by {len(rest)} stray bytes")
    for kind, schema in _schemas():
        if (value := asn1.match(der, schema)) is not None:
            return kind, value
    for name, schema in asn1.foreign_schemas().items():
        if asn1.match(der, schema) is not None:
            raise algorithms.OtherAlgorithm(f"this is {name}; {algorithms.SUPPORTED}")
    raise InvalidKey("the DER is not a PKCS#8 private key, a public key or a certificate")


def _from_jwk(members: Mapping[str, object]) -> Found:
    record = jwk.to_record(members)
    return Found(Kind.PRIVATE if isinstance(record, PrivateRecord) else Kind.PUBLIC, "JWK", record)
