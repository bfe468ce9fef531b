"""Signature files: raw bytes, hex or base64."""

from __future__ import annotations

import base64
import re

from .._formats import algorithms, texts

FORMATS = ("raw", "hex", "base64")

_DGST_PREFIX = re.compile(r"\A[\w-]{1,40}\(.{0,4096}\)= ")  # As in `openssl dgst -sign -hex`.


def encode(signature: bytes, notation: str) -> bytes:
    if notation == "raw":
        return signature
    return (signature.hex().encode() if notation == "hex" else base64.b64encode(signature)) + b"\n"


def decode(data: bytes) -> tuple[bytes, str]:
    """The signature and its notation. No signature's raw bytes pass for hex or base64."""
    text = texts.to_text(data)
    blocks = texts.blocks(text)
    if len(blocks) == 1 and blocks[0].label.endswith("SIGNATURE"):
        text = blocks[0].body or ""
    decoded = texts.decode_bare(_DGST_PREFIX.sub("", text))
    return decoded if decoded and decoded[0] else (data, "raw")


def parameter_sets(signature: bytes) -> list[str]:
    """Those whose signatures have this length."""
    return [p.name for p in algorithms.PARAMETER_SETS if p.signature_size == len(signature)]
