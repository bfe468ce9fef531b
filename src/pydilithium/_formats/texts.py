"""Bytes written as text, in the ways that editors, shells and configuration files leave them."""

from __future__ import annotations

import json
import re

from .._base64 import from_base64
from ..errors import InvalidKey

# Byte-order marks from joined files, zero-width and soft characters from web pages, DOS's end
# of file, and the NULs of UTF-16 that was appended to ASCII.
_INVISIBLE = "\0\x1a\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
# In another encoding than the rest of the file, these or a no-break space do not decode.
_BEFORE_A_MARK = re.compile(r"^(?:[^\S\n]*+\ufffd)++(?=[^\S\n]*+(?:#|;|//))", re.MULTILINE)
_ESCAPED_SPACE = re.compile(r"\\{1,4}[nrt]|\\(?=\n)")
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/_-]")

# One PEM key in a hundred has a line of base64 that begins with //. That is data.
_COMMENT = re.compile(
    r"^[^\S\n]*+(?:#|;|//(?![A-Za-z0-9+/]{40}|[A-Za-z0-9+/=]*+[^\S\n]*+(?:\\|$))).*", re.MULTILINE
)


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding: UTF-8, -16 or -32."""
    encoding = json.detect_encoding(data)
    return data.decode(encoding, "replace"), encoding


def to_text(data: bytes | str) -> str:
    """What a reader would see. What matters is ASCII, so any code page does as well as UTF-8."""
    text = data if isinstance(data, str) else decode(data)[0]
    for character in _INVISIBLE:
        if character in text:
            text = text.replace(character, "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _BEFORE_A_MARK.sub("", text) if "\ufffd" in text else text


def without_comments(digits: str) -> str:
    """For lines of hex or base64."""
    return _COMMENT.sub("", digits) if " " in digits or "#" in digits or ";" in digits else digits


def decode_base64(text: str, what: str) -> bytes:
    """Reads either alphabet, with or without padding."""
    try:
        return from_base64(_squeeze(text).encode("ascii", "replace"))
    except ValueError:
        stray = _NOT_BASE64.search(_squeeze(text).rstrip("="))
    if stray:
        raise InvalidKey(f"{what} is not base64: it contains {stray[0]!a}")
    raise InvalidKey(f"{what} is truncated: its base64 stops partway through a byte")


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
    if "\\" in text:
        text = _ESCAPED_SPACE.sub("", text).replace("\\/", "/")
    # Looking for each kind of space is faster than splitting.
    has_spaces = not text.isascii() or any(map(text.__contains__, " \t\n\r\v\f"))
    return "".join(text.split()) if has_spaces else text
