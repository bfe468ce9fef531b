"""Definite lengths for BER, in which Bouncy Castle and NSS write PKCS#7 and PKCS#12.

pyasn1 drops the end marker of an indefinite length inside an Any, and these formats nest by Any.
The limits also bound pyasn1's work on their lists.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import InvalidKey

_MAX_VALUES = 20_000
_MAX_DEPTH = 32

_CONSTRUCTED = 0x20
_OCTET_STRING = 0x04
_LONG_FORM = 0x80  # Alone, it is the indefinite length.
_END_OF_CONTENTS = b"\0\0"


def to_definite(data: bytes) -> bytes:
    """The same value with every length stated, and each OCTET STRING in one piece."""
    tag, content, rest = _read(memoryview(data), 0, iter(range(_MAX_VALUES)))
    if rest.tobytes().strip():
        raise InvalidKey(f"the DER structure is followed by {len(rest)} stray bytes")
    return _write(tag, content)


def _read(data: memoryview, depth: int, allowance: Iterator[int]) -> tuple[int, bytes, memoryview]:
    """The first value's tag and content, and what follows it."""
    if depth > _MAX_DEPTH or next(allowance, None) is None:
        raise InvalidKey(f"the data has over {_MAX_VALUES:,} ASN.1 values, or {_MAX_DEPTH} levels")
    (tag, size), data = _take(data, 2)
    is_indefinite = size == _LONG_FORM and bool(tag & _CONSTRUCTED)
    if size >= _LONG_FORM:
        digits, data = _take(data, size - _LONG_FORM)
        size = int.from_bytes(digits)
    body, rest = _take(data, len(data) if is_indefinite else size)
    if not tag & _CONSTRUCTED:
        return tag, body.tobytes(), rest

    is_pieces = tag == _CONSTRUCTED | _OCTET_STRING
    parts = []
    while body[:2] != _END_OF_CONTENTS if is_indefinite else body:
        inner_tag, content, body = _read(body, depth + 1, allowance)
        parts.append(content if is_pieces else _write(inner_tag, content))
    return _OCTET_STRING if is_pieces else tag, b"".join(parts), body[2:] if is_indefinite else rest


def _take(data: memoryview, size: int) -> tuple[memoryview, memoryview]:
    if size > len(data):
        raise InvalidKey("the data is truncated or damaged: an ASN.1 value runs past its end")
    return data[:size], data[size:]


def _write(tag: int, content: bytes) -> bytes:
    size = len(content)
    if size < _LONG_FORM:
        return bytes((tag, size)) + content
    digits = size.to_bytes((size.bit_length() + 7) // 8)
    return bytes((tag, _LONG_FORM + len(digits))) + digits + content
