"""The ASN.1 structures of key files, as pyasn1 schemas.

Whatever is not needed is an opaque Any and no schema has a list or refers to itself, so a file
cannot choose how deep or how long the decoder runs.
"""

from __future__ import annotations

from typing import Any

from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error, SubstrateUnderrunError
from pyasn1.type import constraint, namedtype, tag, univ

from ..errors import InvalidKey

Value = Any  # pyasn1's values are indexed by field name, which a type checker cannot follow.

_MAX_IDENTIFIER_SIZE = 1024

# Given a schema, pyasn1's DER decoder would still take BER's strings made of nested pieces.
_STRICT_TYPES = decoder.TYPE_MAP | {
    kind.typeId: decoder.TAG_MAP[kind.tagSet] for kind in (univ.BitString, univ.OctetString)
}


def _fields(fields: dict[str, Value], optional: tuple[str, ...] = ()) -> namedtype.NamedTypes:
    return namedtype.NamedTypes(
        *(
            (namedtype.OptionalNamedType if name in optional else namedtype.NamedType)(name, kind)
            for name, kind in fields.items()
        )
    )


def _sequence(optional: tuple[str, ...] = (), **fields: Value) -> Value:
    return univ.Sequence(componentType=_fields(fields, optional))


def _implicit(number: int, kind: Value) -> Value:
    return kind.subtype(implicitTag=tag.Tag(tag.tagClassContext, tag.tagFormatSimple, number))


def _explicit(number: int, kind: Value) -> Value:
    return kind.subtype(explicitTag=tag.Tag(tag.tagClassContext, tag.tagFormatConstructed, number))


ANY: Value = univ.Any()
BITS: Value = univ.BitString()
INTEGER: Value = univ.Integer()
OCTETS: Value = univ.OctetString()
NULL = b"\x05\x00"

_ALGORITHM = _sequence(("parameters",), oid=univ.ObjectIdentifier(), parameters=ANY)

# RFC 5280. A signed certificate, request and revocation list all have the shape of SIGNED.
PUBLIC_KEY_INFO = _sequence(algorithm=ANY, key=BITS)
SIGNED = _sequence(content=ANY, algorithm=ANY, signature=BITS)
CERTIFICATE_CONTENT = _sequence(
    ("version", "issuer_id", "subject_id", "extensions"),
    version=_explicit(0, INTEGER),
    serial=INTEGER,
    algorithm=ANY,
    issuer=ANY,
    validity=ANY,
    subject=ANY,
    key_info=ANY,
    issuer_id=_implicit(1, BITS),
    subject_id=_implicit(2, BITS),
    extensions=_explicit(3, ANY),
)

# RFC 5958.
PRIVATE_KEY_INFO = _sequence(
    ("attributes", "public_key"),
    version=INTEGER,
    algorithm=ANY,
    key=OCTETS,
    attributes=_explicit(0, ANY),
    public_key=_implicit(1, BITS),
)
ENCRYPTED_KEY_INFO = _sequence(algorithm=ANY, ciphertext=OCTETS)

# RFC 9881.
PRIVATE_KEY: Value = univ.Choice(
    componentType=_fields(
        {
            "seed": _implicit(0, OCTETS),
            "expanded": OCTETS,
            "both": _sequence(seed=OCTETS, expanded=OCTETS),
        }
    )
)

# Round 3 keys from Bouncy Castle.
PRIVATE_PARTS = _sequence(
    ("t1",), version=INTEGER, rho=BITS, K=BITS, tr=BITS, s1=BITS, s2=BITS, t0=BITS, t1=BITS
)
PUBLIC_PARTS = _sequence(rho=OCTETS, t1=OCTETS)

# RFC 8018 and RFC 7914.
PBES2 = _sequence(derivation=ANY, cipher=ANY)
PBKDF2 = _sequence(
    ("key_size", "prf"), salt=OCTETS, iterations=INTEGER, key_size=INTEGER, prf=_ALGORITHM
)
SCRYPT = _sequence(("key_size",), salt=OCTETS, n=INTEGER, r=INTEGER, p=INTEGER, key_size=INTEGER)

# Recognised only so that an error can name them.
FOREIGN = {
    "an RSA private key": _sequence(**{f"number{i}": INTEGER for i in range(9)}),
    "an RSA public key": _sequence(modulus=INTEGER, exponent=INTEGER),
    "an elliptic-curve private key": _sequence(
        ("curve", "point"),
        version=INTEGER,
        key=OCTETS,
        curve=_explicit(0, univ.ObjectIdentifier()),
        point=_explicit(1, BITS),
    ),
    "a PKCS#12 bundle": _sequence(
        ("mac",),
        version=INTEGER.subtype(subtypeSpec=constraint.SingleValueConstraint(3)),
        content=ANY,
        mac=ANY,
    ),
}


def split(der: bytes) -> tuple[bytes, bytes]:
    """The first value's encoding, and what follows it."""
    try:
        first, rest = decoder.decode(der, asn1Spec=ANY)
    except SubstrateUnderrunError:
        raise InvalidKey(f"the data is truncated: it stops after {len(der)} bytes") from None
    except (PyAsn1Error, OverflowError):
        raise InvalidKey("the data is not valid DER") from None
    return bytes(first), bytes(rest)


def match(der: bytes, schema: Value) -> Value | None:
    """The value, if all of `der` fits the schema. pyasn1's errors may quote secrets: none leave."""
    try:
        value, rest = decoder.decode(der, asn1Spec=schema, typeMap=_STRICT_TYPES)
    except (PyAsn1Error, OverflowError, ValueError):
        return None
    return None if rest else value


def decode(der: bytes, schema: Value, what: str) -> Value:
    value = match(der, schema)
    if value is None:
        raise InvalidKey(f"malformed {what}")
    return value


def encode(schema: Value, **fields: object) -> bytes:
    return bytes(encoder.encode(_fill(schema.clone(), fields)))


def _fill(value: Value, fields: dict[str, object]) -> Value:
    for name, content in fields.items():
        value[name] = _fill(value[name], content) if isinstance(content, dict) else content
    return value


def encode_octets(data: bytes) -> bytes:
    return bytes(encoder.encode(data, asn1Spec=OCTETS))


def to_bits(data: bytes) -> Value:
    return univ.BitString.fromOctetString(data)


def from_bits(bits: Value) -> bytes:
    try:
        is_whole = len(bits) % 8 == 0
    except ValueError:  # Padding with no bits gives pyasn1 a negative length.
        is_whole = False
    if not is_whole:
        raise InvalidKey("malformed key: a BIT STRING is not a whole number of bytes")
    return bytes(bits.asOctets())


def encode_algorithm(oid: str, parameters: bytes | None = None) -> bytes:
    if parameters is None:
        return encode(_ALGORITHM, oid=oid)
    return encode(_ALGORITHM, oid=oid, parameters=parameters)


def decode_algorithm(field: Value) -> tuple[str, bytes]:
    """An AlgorithmIdentifier's OID, and the encoding of its parameters, which may be empty."""
    der = bytes(field)
    if len(der) > _MAX_IDENTIFIER_SIZE:
        raise InvalidKey(f"malformed algorithm identifier, of {len(der)} bytes")
    value = decode(der, _ALGORITHM, "algorithm identifier")
    return str(value["oid"]), bytes(value["parameters"]) if value["parameters"].isValue else b""
