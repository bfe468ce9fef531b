"""DER's tags and lengths, which are all that the envelope of a key or certificate needs.

pyasn1 takes longer over such an envelope than ten verifications do.
"""

from __future__ import annotations

from typing import TypeVar

from ..errors import InvalidKey

INTEGER, BITS, OCTETS, NULL, OID, SEQUENCE = 0x02, 0x03, 0x04, 0x05, 0x06, 0x30
CONSTRUCTED = 0x20
LONG_FORM = 0x80  # Alone, it is BER's indefinite length.

_MAX_FIELDS = 256
_MAX_OID_SIZE = 64

_Bytes = TypeVar("_Bytes", bytes, memoryview)


def split(data: _Bytes) -> tuple[int, _Bytes, _Bytes]:
    """The first value's tag and content, and what follows it."""
    if len(data) >= 2:
        start, size = 2, data[1]
        if size == LONG_FORM:
            raise InvalidKey("the data is not valid DER: a length is left open")
        if size > LONG_FORM:
            start += size - LONG_FORM
            size = int.from_bytes(data[2:start])
        if (end := start + size) <= len(data):
            return data[0], data[start:end], data[end:]
    raise InvalidKey("the data is truncated or damaged: an ASN.1 value runs past its end")


def fields(data: bytes) -> tuple[bytes, list[bytes]]:
    """The tags and the contents of values that follow one another, as in a SEQUENCE."""
    tags: list[int] = []
    contents = []
    while data:
        if len(tags) == _MAX_FIELDS:
            raise InvalidKey(f"an ASN.1 value has over {_MAX_FIELDS} parts")
        tag, content, data = split(data)
        tags.append(tag)
        contents.append(content)
    return bytes(tags), contents


def expect(data: bytes, what: str, *tags: int) -> list[bytes]:
    """The contents of values that must have just these tags."""
    found, contents = fields(data)
    if found != bytes(tags):
        raise InvalidKey(f"malformed {what}")
    return contents


def check_end(rest: bytes) -> None:
    if rest.strip():
        raise InvalidKey(f"the DER structure is followed by {len(rest)} stray bytes")


def from_bits(content: bytes) -> bytes:
    """Some writers count a key's last zero bits as unused. Its bytes are whole all the same."""
    if not content or content[0] > 7 or content[-1] % (1 << content[0]):
        raise InvalidKey("malformed key: a BIT STRING is not a whole number of bytes")
    return content[1:]


def from_oid(content: bytes) -> str:
    if not 0 < len(content) <= _MAX_OID_SIZE or content[-1] & 0x80:
        raise InvalidKey("malformed object or algorithm identifier")
    arcs, arc = [], 0
    for byte in content:
        arc = arc << 7 | byte & 0x7F
        if byte < 0x80:
            arcs.append(arc)
            arc = 0
    root = min(arcs[0] // 40, 2)
    return ".".join(map(str, [root, arcs[0] - 40 * root, *arcs[1:]]))


def algorithm(content: bytes) -> tuple[str, bytes]:
    """An AlgorithmIdentifier's OID, and the encoding of its parameters, which may be empty."""
    tag, identifier, parameters = split(content)
    if tag != OID:
        raise InvalidKey("malformed algorithm identifier")
    return from_oid(identifier), parameters


def encode(tag: int, *parts: bytes) -> bytes:
    content = b"".join(parts)
    size = len(content)
    if size < LONG_FORM:
        return bytes((tag, size)) + content
    digits = (size.bit_length() + 7) // 8
    return bytes((tag, LONG_FORM + digits)) + size.to_bytes(digits) + content


def encode_integer(value: int) -> bytes:
    return encode(INTEGER, value.to_bytes(value.bit_length() // 8 + 1))


def encode_oid(oid: str) -> bytes:
    root, second, *rest = map(int, oid.split("."))
    digits = []
    for arc in 40 * root + second, *rest:
        shifts = range((arc.bit_length() - 1) // 7 * 7, 0, -7)
        digits += [*(arc >> shift & 0x7F | 0x80 for shift in shifts), arc & 0x7F]
    return encode(OID, bytes(digits))
