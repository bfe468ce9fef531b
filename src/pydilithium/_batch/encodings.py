"""Signatures and raw keys that a table holds as text."""

from __future__ import annotations

from binascii import a2b_hex
from collections.abc import Callable
from functools import lru_cache, partial

from .._base64 import from_base64
from .._quoting import quoted

_HEX_PREFIXES = b"0x", b"0X", b"\\x"  # The last is PostgreSQL's.
_LONGEST_CELL = 2**14  # The longest signature is 13,881 characters of hex with spaces.
_KEYS_REMEMBERED = 4096  # Keys repeat, and looking one up is faster than decoding it.


def _from_hex(digits: bytes) -> bytes:
    return a2b_hex(digits[2:] if digits.startswith(_HEX_PREFIXES) else digits)


_DECODERS = {"hex": _from_hex, "base64": from_base64}


def _decode(from_digits: Callable[[bytes], bytes], cell: str | bytes) -> bytes | None:
    try:
        text = cell.encode("ascii") if isinstance(cell, str) else cell
        # PostgreSQL and MySQL break base64 into lines. `translate` would take ten times as long.
        for space in b" ", b"\t", b"\r", b"\n":
            text = text.replace(space, b"")
        return from_digits(text)
    except ValueError:
        return None


class Encoding:
    """The `encoding` argument of one batch."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"encoding must be str or None, not {type(name).__name__}")
        if name not in _DECODERS:
            raise ValueError(f"unknown encoding {quoted(name)}; choose from {', '.join(_DECODERS)}")
        self.name = name
        self._decode = partial(_decode, _DECODERS[name])
        self._decode_key = lru_cache(_KEYS_REMEMBERED)(self._decode)

    def decode(self, cell: str | bytes, column: str) -> bytes | None:
        """None if the cell is not in this encoding, or is too long for any key or signature."""
        if len(cell) > _LONGEST_CELL:
            return None
        return self._decode_key(cell) if column == "keys" else self._decode(cell)


def needs_encoding(what: str) -> TypeError:
    return TypeError(f'{what} is text, not bytes; pass encoding="hex" or encoding="base64"')
