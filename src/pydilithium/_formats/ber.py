"""Definite lengths for BER, in which Bouncy Castle and NSS write PKCS#7 and PKCS#12.

pyasn1 drops the end marker of an indefinite length inside an Any, and these formats nest by Any.
The limits also bound pyasn1's work on their lists.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import InvalidKey
from . import der

_MAX_VALUES = 20_000
_MAX_DEPTH = 32
_END_OF_CONTENTS = b"\0\0"


def to_definite(data: bytes) -> bytes:
    """The same value with every length stated, and each OCTET STRING in one piece."""
    tag, content, rest = _read(memoryview(data), 0, iter(range(_MAX_VALUES)))
    der.check_end(rest.tobytes())
    return der.encode(tag, content)


def _read(data: memoryview, depth: int, allowance: Iterator[int]) -> tuple[int, bytes, memoryview]:
    """The first value's tag and content, and what follows it."""
    if depth > _MAX_DEPTH or next(allowance, None) is None:
        raise InvalidKey(f"the data has over {_MAX_VALUES:,} ASN.1 values, or {_MAX_DEPTH} levels")
    is_indefinite = len(data) > 1 and data[1] == der.LONG_FORM and data[0] & der.CONSTRUCTED
    tag, body, rest = (data[0], data[2:], data) if is_indefinite else der.split(data)
    if not tag & der.CONSTRUCTED:
        return tag, body.tobytes(), rest

    is_pieces = tag == der.CONSTRUCTED | der.OCTETS
    parts = []
    while body[:2] != _END_OF_CONTENTS if is_indefinite else body:
        inner_tag, content, body = _read(body, depth + 1, allowance)
        parts.append(content if is_pieces else der.encode(inner_tag, content))
    return der.OCTETS if is_pieces else tag, b"".join(parts), body[2:] if is_indefinite else rest
