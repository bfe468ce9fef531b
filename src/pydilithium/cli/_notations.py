"""Signatures and other bytes as raw, hex or base64, and what a signature's size tells."""

from __future__ import annotations

import base64
import re

from .._formats import algorithms, composites, pem, texts
from .._formats.composites import Composite
from ..parameters import ParameterSet

FORMATS = ("raw", "hex", "base64")
LARGE_SIGNATURE = "a signature; it may be a signed message, or CMS with its content"

_EDWARDS_SIZES = {"Ed25519": 64, "Ed448": 114}
_MAX_CLASSICAL_SIZE = 512  # RSA-4096.
_ECDSA_START = re.compile(rb"\x30\x81?[\x40-\x8b]\x02")  # A SEQUENCE of two INTEGERs.
_DGST_PREFIX = re.compile(r"\A[\w-]{1,40}\(.{0,4096}\)= ")  # As in `openssl dgst -sign -hex`.


def encode(data: bytes, notation: str) -> bytes:
    if notation == "raw":
        return data
    return (data.hex().encode() if notation == "hex" else base64.b64encode(data)) + b"\n"


def decode(data: bytes) -> tuple[bytes, str]:
    """A signature or mu, and its notation. Their raw bytes do not pass for hex or base64."""
    text = texts.to_text(data).strip()
    blocks = pem.blocks(text)
    if len(blocks) == 1 and blocks[0].label.endswith("SIGNATURE"):
        text = blocks[0].body
    decoded = texts.decode_bare(_DGST_PREFIX.sub("", text))
    return decoded if decoded and decoded[0] else (data, "raw")


def parameter_sets(signature: bytes) -> list[str]:
    """Those whose signatures have this length."""
    return [p.name for p in algorithms.PARAMETER_SETS if p.signature_size == len(signature)]


def fits(signature: bytes, algorithm: ParameterSet | Composite) -> bool:
    """False only if the length rules the algorithm out."""
    if isinstance(algorithm, Composite):
        return 0 < len(signature) - algorithm.ml_dsa.signature_size <= _MAX_CLASSICAL_SIZE
    return len(signature) == algorithm.signature_size


def composite_algorithms(signature: bytes) -> list[Composite]:
    """Those whose classical half has the shape of this signature's end."""

    def has_shape(algorithm: Composite, half: bytes) -> bool:
        if algorithm.scheme == "EdDSA":
            return len(half) == _EDWARDS_SIZES[algorithm.group]
        if algorithm.scheme == "ECDSA":
            return bool(_ECDSA_START.match(half))
        return 8 * len(half) == int(algorithm.group)

    fitting = (algorithm for algorithm in composites.ALL if fits(signature, algorithm))
    return [a for a in fitting if has_shape(a, signature[a.ml_dsa.signature_size :])]
