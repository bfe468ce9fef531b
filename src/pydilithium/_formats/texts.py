"""Bytes written as text, in the ways that editors, shells and configuration files leave them."""

from __future__ import annotations

import base64
import json
import re
from typing import NamedTuple

from ..errors import InvalidKey

_LINE_LENGTH = 64

# Byte-order marks from joined files, zero-width and soft characters from web pages, DOS's end
# of file, and the NULs of UTF-16 that was appended to ASCII.
_INVISIBLE = re.compile("[\0\x1a\xad\u200b-\u200f\u2060\ufeff]")
_ESCAPED_SPACE = re.compile(r"\\{1,4}[nrt]|\\(?=\r|\n)")
_MARKER = re.compile(r"-----(BEGIN|END)\s([A-Z0-9][A-Z0-9\s#.-]{0,63}?)-----")
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/]")
_FROM_URL_SAFE = str.maketrans("-_", "+/")


class Block(NamedTuple):
    label: str
    body: str | None  # None if its END line is missing.

    def decode(self) -> bytes:
        if self.body is None:
            raise InvalidKey(f"the {self.label} block is truncated: its END line is missing")
        return decode_base64(self.body, f"the {self.label} block")


def armour(label: str, der: bytes) -> bytes:
    body = base64.b64encode(der).decode()
    lines = (body[i : i + _LINE_LENGTH] for i in range(0, len(body), _LINE_LENGTH))
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()


def to_text(data: bytes | str) -> str:
    """Decodes UTF-8, -16 or -32. What matters is ASCII, so any code page does as well."""
    if isinstance(data, bytes):
        data = data.decode(json.detect_encoding(data), errors="replace")
    return _INVISIBLE.sub("", data).strip()


def blocks(text: str) -> list[Block]:
    """The PEM blocks, whatever stands around them."""
    found: list[Block] = []
    start = None
    for marker in _MARKER.finditer(text):
        label = " ".join(marker[2].split())
        if marker[1] == "BEGIN":
            found.append(Block(label, None))
            start = marker.end()
        elif start is not None and label == found[-1].label:
            found[-1] = Block(label, text[start : marker.start()])
            start = None
    return found


def decode_base64(text: str, what: str) -> bytes:
    """Reads either alphabet, with or without padding."""
    digits = _squeeze(text).rstrip("=").translate(_FROM_URL_SAFE)
    if stray := _NOT_BASE64.search(digits):
        raise InvalidKey(f"{what} is not base64: it contains {stray[0]!a}")
    if len(digits) % 4 == 1:
        raise InvalidKey(f"{what} is truncated: its base64 stops partway through a byte")
    return base64.b64decode(digits + "=" * (-len(digits) % 4))


def decode_bare(text: str) -> tuple[bytes, str] | None:
    """The bytes and their notation, if the text is hex or base64 and nothing else."""
    digits = _squeeze(text).strip("\"'")
    try:
        return bytes.fromhex(digits.lower().removeprefix("0x").replace(":", "")), "hex"
    except ValueError:
        pass
    try:
        return decode_base64(digits, "the text"), "base64"
    except InvalidKey:
        return None


def _squeeze(text: str) -> str:
    return "".join(_ESCAPED_SPACE.sub("", text).replace("\\/", "/").split())
