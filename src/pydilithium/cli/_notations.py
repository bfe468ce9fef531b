"""Signatures and other bytes as raw, hex or base64."""

from __future__ import annotations

import binascii
import re

from .._formats import pem, texts

FORMATS = ("raw", "hex", "base64")
LARGE_SIGNATURE = "a signature, which must be in a file without the message"

_DGST_PREFIX = r"\A[\w-]{1,40}\(.{0,4096}\)= "  # As in `openssl dgst -sign -hex`.


def encode(data: bytes, notation: str) -> bytes:
    if notation == "raw":
        return data
    return (
        data.hex().encode() if notation == "hex" else binascii.b2a_base64(data, newline=False)
    ) + b"\n"


def decode(data: bytes) -> tuple[bytes, str]:
    """A signature or mu, and its notation. Their raw bytes do not pass for hex or base64."""
    text = texts.to_text(data).strip()
    blocks = pem.blocks(text)
    if len(blocks) == 1 and blocks[0].label.endswith("SIGNATURE"):
        text = blocks[0].body
    decoded = texts.decode_bare(re.sub(_DGST_PREFIX, "", text) if ")= " in text else text)
    return decoded if decoded and decoded[0] else (data, "raw")
