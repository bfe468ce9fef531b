"""The ASN.1 structures of key files: a plain key's own, and pyasn1-modules' for the rest.

In a key or certificate, whatever is not needed stays an opaque Any, so a file cannot choose how
deep or how long the decoder runs. The containers, which have lists, go through `ber` first.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from pyasn1.codec.ber import decoder as ber_decoder
from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error, SubstrateUnderrunError
from pyasn1.type import namedtype, tag, univ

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


def opaque(schema: Value, *names: str) -> Value:
    """A copy of a SEQUENCE's schema in which these fields stay encoded."""

    def undecoded(field: Value) -> Value:
        tags = field.asn1Object.tagSet
        kind = ANY
        if tags and tags[-1].tagClass == tag.tagClassContext:
            kind = kind.subtype(explicitTag=tags[-1])
        return type(field)(field.name, kind)

    fields = schema.componentType.namedTypes
    return univ.Sequence(
        componentType=namedtype.NamedTypes(
            *(undecoded(field) if field.name in names else field for field in fields)
        )
    )


ANY: Value = univ.Any()
BITS: Value = univ.BitString()
INTEGER: Value = univ.Integer()
OCTETS: Value = univ.OctetString()
NULL = b"\x05\x00"

# The envelopes of RFC 5280 and RFC 5958. Importing pyasn1-modules for these would double the time
# that the command takes with a plain key.
_ALGORITHM = _sequence(("parameters",), algorithm=univ.ObjectIdentifier(), parameters=ANY)
PUBLIC_KEY_INFO = _sequence(algorithm=ANY, subjectPublicKey=BITS)
PRIVATE_KEY_INFO = _sequence(
    ("attributes", "publicKey"),
    version=INTEGER,
    privateKeyAlgorithm=ANY,
    privateKey=OCTETS,
    attributes=ANY.subtype(explicitTag=tag.Tag(tag.tagClassContext, tag.tagFormatConstructed, 0)),
    publicKey=_implicit(1, BITS),
)
ENCRYPTED_KEY_INFO = _sequence(encryptionAlgorithm=ANY, encryptedData=OCTETS)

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


@cache
def signed() -> Value:
    """A certificate. A request and a revocation list have this shape too."""
    from pyasn1_modules import rfc5280

    return opaque(rfc5280.Certificate(), "tbsCertificate", "signatureAlgorithm")


@cache
def certificate_content() -> Value:
    from pyasn1_modules import rfc5280

    return opaque(
        rfc5280.TBSCertificate(),
        *("signature", "issuer", "validity", "subject", "subjectPublicKeyInfo", "extensions"),
    )


@cache
def request_content() -> Value:
    from pyasn1_modules import rfc2986

    return opaque(rfc2986.CertificationRequestInfo(), "subject", "subjectPKInfo", "attributes")


def foreign_schemas() -> dict[str, Value]:
    """Recognised only so that an error can name them, and so imported only then."""
    from pyasn1_modules import rfc3447, rfc5915

    return {
        "an RSA private key": opaque(rfc3447.RSAPrivateKey(), "otherPrimeInfos"),
        "an RSA public key": rfc3447.RSAPublicKey(),
        "an elliptic-curve private key": rfc5915.ECPrivateKey(),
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


def match(der: bytes, schema: Value, *, pieces: bool = False) -> Value | None:
    """The value, if all of `der` fits the schema. pyasn1's errors may quote secrets: none leave.

    `pieces` allows BER's strings that are made of several.
    """
    try:
        if pieces:
            value, rest = ber_decoder.decode(der, asn1Spec=schema)
        else:
            value, rest = decoder.decode(der, asn1Spec=schema, typeMap=_STRICT_TYPES)
    except (PyAsn1Error, OverflowError, ValueError):
        return None
    return None if rest else value


def decode(der: bytes, schema: Value, what: str, *, pieces: bool = False) -> Value:
    value = match(der, schema, pieces=pieces)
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
        return encode(_ALGORITHM, algorithm=oid)
    return encode(_ALGORITHM, algorithm=oid, parameters=parameters)


def decode_algorithm(field: Value) -> tuple[str, bytes]:
    """An encoded AlgorithmIdentifier's OID, and its parameters' encoding, which may be empty."""
    der = bytes(field)
    if len(der) > _MAX_IDENTIFIER_SIZE:
        raise InvalidKey(f"malformed algorithm identifier, of {len(der)} bytes")
    value = decode(der, _ALGORITHM, "algorithm identifier")
    parameters = value["parameters"]
    return str(value["algorithm"]), bytes(parameters) if parameters.isValue else b""
