"""What has the form of a signature. Without the key, that shows nothing about who made it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from .._formats import algorithms, composites
from .._formats.composites import Composite
from ..errors import InvalidSignature
from ..keys import PublicKey
from ..parameters import ParameterSet

_SEARCHED_SIZE = 2**16
_MAX_HINTS = 256
_EDWARDS_SIZES = {"Ed25519": 64, "Ed448": 114}
_ECDSA_START = rb"(?s)\x30\x81?([\x40-\x8b])\x02"  # A SEQUENCE of two INTEGERs.


def parameter_sets(signature: bytes) -> list[ParameterSet]:
    """Those whose signatures have this length."""
    return [p for p in algorithms.PARAMETER_SETS if p.signature_size == len(signature)]


def composite_half(signature: bytes) -> ParameterSet | None:
    """The set of the ML-DSA half, if this has the form of a composite signature."""
    for algorithm in composites.ALL:
        params = algorithm.ml_dsa
        first, second = signature[: params.signature_size], signature[params.signature_size :]
        is_sized = any(second) and _classical_size(algorithm, second) == len(second)
        if is_sized and _is_well_formed(first, params):
            return params
    return None


def is_signature(data: bytes) -> bool:
    is_plain = any(_is_well_formed(data, params) for params in parameter_sets(data))
    return is_plain or composite_half(data) is not None


def spans(data: bytes, algorithm: ParameterSet | Composite) -> Iterator[tuple[int, int]]:
    """Where well-formed signatures start and end, within the data's first 64 KiB."""
    params = algorithm.ml_dsa if isinstance(algorithm, Composite) else algorithm
    for end in islice(_hint_ends(data, params), _MAX_HINTS):
        start = end - params.signature_size
        if _is_well_formed(data[start:end], params):
            more = _classical_size(algorithm, data[end:]) if isinstance(algorithm, Composite) else 0
            yield start, end + more


def _hint_ends(data: bytes, params: ParameterSet) -> Iterator[int]:
    """A signature ends in omega places, with zeros in those unused, and k running counts."""
    omega, k = params.omega, params.k
    small = re.compile(rb"(?=([\0-\x%02x]{%d}[\1-\x%02x]))" % (omega, k - 1, omega))
    for found in small.finditer(data, params.signature_size - k, _SEARCHED_SIZE):
        counts, start = found[1], found.start()
        if list(counts) == sorted(counts) and not any(data[start - omega + counts[-1] : start]):
            yield start + k


def _classical_size(algorithm: Composite, rest: bytes) -> int:
    """That of the classical signature with which `rest` starts, or 0."""
    if algorithm.scheme == "EdDSA":
        return _EDWARDS_SIZES[algorithm.group]
    if algorithm.scheme == "ECDSA":
        start = re.match(_ECDSA_START, rest)
        return start.end(1) + start[1][0] if start else 0
    return int(algorithm.group) // 8


def _is_well_formed(signature: bytes, params: ParameterSet) -> bool:
    """A verification checks z's range and the hint's encoding, whatever its key."""
    if len(signature) != params.signature_size:
        return False
    try:
        PublicKey.from_bytes(params, bytes(params.public_key_size)).verify(signature, b"")
    except InvalidSignature as error:
        return not str(error).startswith("malformed")
    return True
