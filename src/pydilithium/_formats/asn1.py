"""pyasn1, for the structures of PKCS#12 and of encryption under a password."""

from __future__ import annotations

from typing import Any

from pyasn1.codec.ber import decoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import namedtype, univ

from ..errors import InvalidKey
from . import ber, der

Value = Any  # pyasn1's values are indexed by field name, which a type checker cannot follow.

OCTETS: Value = univ.OctetString()


def opaque(schema: Value, *names: str) -> Value:
    """A copy of a SEQUENCE's schema in which these fields stay encoded."""
    fields = (
        type(field)(field.name, univ.Any()) if field.name in names else field
        for field in schema.componentType.namedTypes
    )
    return univ.Sequence(componentType=namedtype.NamedTypes(*fields))


def decode(data: bytes, schema: Value, what: str) -> Value:
    """pyasn1's errors may quote secrets, so none leaves here."""
    data = ber.to_definite(data)
    try:
        return decoder.decode(data, asn1Spec=schema)[0]
    except (PyAsn1Error, OverflowError, ValueError):
        pass
    raise InvalidKey(f"malformed {what}")


def algorithm(field: Value) -> tuple[str, bytes]:
    """`der.algorithm`, for a field that stayed encoded."""
    return der.algorithm(*der.expect(bytes(field), "algorithm identifier", der.SEQUENCE))
