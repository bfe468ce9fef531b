"""Signatures and raw keys that a table holds as text."""

from __future__ import annotations

from binascii import a2b_base64, a2b_hex

from .._quoting import quoted

_WHITE_SPACE = b" \t\r\n"  # PostgreSQL and MySQL break base64 into lines.
_TO_STANDARD_ALPHABET = bytes.maketrans(b"-_", b"+/")
_HEX_PREFIXES = b"0x", b"0X", b"\\x"  # The last is PostgreSQL's.


def _from_hex(text: bytes) -> bytes:
    digits = text.translate(None, _WHITE_SPACE)
    return a2b_hex(digits[2:] if digits.startswith(_HEX_PREFIXES) else digits)


def _from_base64(text: bytes) -> bytes:
    digits = text.translate(_TO_STANDARD_ALPHABET, _WHITE_SPACE)
    return a2b_base64(digits + b"=" * (-len(digits) % 4), strict_mode=True)


_DECODERS = {"hex": _from_hex, "base64": _from_base64}


class Encoding:
    """The `encoding` argument of a batch."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"encoding must be str or None, not {type(name).__name__}")
        if name not in _DECODERS:
            raise ValueError(f"unknown encoding {quoted(name)}; choose from {', '.join(_DECODERS)}")
        self.name, self._decode = name, _DECODERS[name]

    def decode(self, cell: str | bytes) -> bytes | None:
        """None if the cell is not in this encoding."""
        try:
            return self._decode(cell.encode("ascii") if isinstance(cell, str) else cell)
        except ValueError:
            return None


def needs_encoding(what: str) -> TypeError:
    return TypeError(f'{what} is text, not bytes; pass encoding="hex" or encoding="base64"')
