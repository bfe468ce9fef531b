"""Signatures as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._native import copy_bytes
from .._types import Buffer
from ..reference import encoding, sampling
from ..reference import params as model
from ._parameters import AnyParameters, N, resolve
from ._summary import Booleans, Integers


class DecodedSignature(NamedTuple):
    """The parts of a signature.

    Attributes:
        c_tilde: The challenge's hash.
        c: The challenge that it expands to: 256 coefficients, each -1, 0 or 1.
        z: An array of l polynomials, centred on zero.
        hint: An array of k polynomials of truth values.
    """

    c_tilde: bytes
    c: Integers
    z: Integers
    hint: Booleans


def decode_signature(params: AnyParameters | str, signature: Buffer) -> DecodedSignature:
    """Takes a signature apart, without verifying it.

    Args:
        params: A standard set, its name, or `CustomParameters`.
        signature: The encoded signature.

    Returns:
        Its parts, with the polynomials as arrays.

    Raises:
        ValueError: Its length is wrong, or its hint is malformed.
    """
    params, data = resolve(params), copy_bytes(signature, "signature")
    if len(data) != params.signature_size:
        raise ValueError(f"{params} signatures have {params.signature_size} bytes, not {len(data)}")
    c_tilde, z, hint = encoding.sig_decode(params, data)
    if hint is None:
        raise ValueError("the signature's hint is malformed")
    c = sampling.challenge(params, c_tilde)
    return DecodedSignature(
        c_tilde, np.array(c, np.int32), np.array(z, np.int32), np.array(hint, bool)
    )


def decode_many(params: AnyParameters, signatures: Sequence[bytes]) -> tuple[Integers, Integers]:
    """c and z of well-formed signatures, a row for each, without a Python step for each of z."""
    resolved, bits = model.resolve(params), (2 * params.gamma1 - 1).bit_length()
    start = resolved.c_tilde_size
    c = np.array([sampling.challenge(resolved, signature[:start]) for signature in signatures])

    rows = np.frombuffer(b"".join(signatures), np.uint8).reshape(len(signatures), -1)
    first_bits = 8 * start + bits * np.arange(params.l * N)
    # A field lies within four bytes, and the hint follows the last.
    windows = rows.take(first_bits[:, None] // 8 + np.arange(4), axis=1).view("<u4")[..., 0]
    fields = (windows >> first_bits % 8) % 2**bits
    return c, (params.gamma1 - fields).reshape(-1, params.l, N)
