"""Signing attempts in NumPy, for parameters that the C core does not have.

The secrets, the challenge, their products and the four checks are the scheme's own. Hashes give way
to a random generator, and w = A·y is drawn uniformly.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._attempts import RECORD, Records, Values
from ._parameters import CHECKS, AnyParameters, N, Q, bound, mask_values
from ._summary import Integers

_BATCH = 32  # Attempts at a time, few enough to stay in cache. Seeds rely on this value.

# X^256 + 1 = (X^128 - i)(X^128 + i), and a real polynomial is known from the first factor alone.
_TWIST = np.exp(1j * np.pi * np.arange(N // 2) / N)


def _spectrum(a: Integers) -> NDArray[np.complexfloating[Any, Any]]:
    return np.fft.fft((a[..., : N // 2] + 1j * a[..., N // 2 :]) * _TWIST)


def products(challenges: Integers, secrets: Integers) -> Integers:
    """Each challenge times each secret. Results are below 2^30, so rounding is exact."""
    folded = np.fft.ifft(_spectrum(challenges)[:, None] * _spectrum(secrets)) * _TWIST.conj()
    return np.asarray(np.rint(np.concatenate([folded.real, folded.imag], axis=-1)), np.int32)


def _modulo_q(a: Integers) -> Integers:
    return a - a // Q * Q  # NumPy vectorises division by a scalar, but not the remainder.


def _centred(a: Integers) -> Integers:
    return a - (a + Q // 2) // Q * Q


def _high_bits(r: Integers, gamma2: int) -> Integers:
    """FIPS 204, Algorithm 37, for any r: the interval below q belongs with that above 0."""
    return np.maximum(_modulo_q(r + gamma2) - 1, 0) // (2 * gamma2)


class Batch(NamedTuple):
    """Attempts up to their products. Each array has a row for each attempt."""

    y: Integers
    w: Integers
    c: Integers
    cs: Integers
    """c·s1, c·s2 and c·t0."""


def _respond(params: AnyParameters, batch: Batch) -> Values:
    gamma2 = params.gamma2
    cs1, cs2, ct0 = np.split(batch.cs, [params.l, params.l + params.k], axis=1)
    r = batch.w - cs2
    r1 = _high_bits(r, gamma2)
    z, r0 = _centred(batch.y + cs1), _centred(r - 2 * gamma2 * r1)
    hint = r1 != _high_bits(r + ct0, gamma2)
    return Values(batch.y, batch.w, batch.c, z, r0, _centred(ct0), hint)


def judge(params: AnyParameters, batch: Batch) -> Records:
    """The four checks."""
    values, w = _respond(params, batch), batch.w
    r0 = np.abs(values.r0)
    if params.beta < params.tau * params.eta:  # c·s2 may jump the margin, so Round 2 checks r1.
        r = w - batch.cs[:, params.l : params.l + params.k]
        jumped = _high_bits(r, params.gamma2) != _high_bits(w, params.gamma2)
        r0 = np.where(jumped, np.maximum(r0, bound(params, "r0")), r0)
    running_weight = values.hint.reshape(len(w), -1).cumsum(axis=1, dtype=np.int16)

    records = np.empty(len(w), RECORD)
    magnitudes = np.abs(values.z), r0, np.abs(values.ct0), running_weight.reshape(w.shape)
    for column, (check, sizes) in enumerate(zip(CHECKS, magnitudes, strict=True)):
        norms, limit = sizes.max(axis=2), bound(params, check)
        failing = (norms >= limit) @ (1 << np.arange(norms.shape[1]))
        first = (sizes.reshape(len(w), -1) >= limit).argmax(axis=1)
        records["norm"][:, column] = norms.max(axis=1)
        records["first"][:, column] = np.where(failing, first, -1)
        records["failing"][:, column] = failing
    return records


def attempts(params: AnyParameters, seed: int, index: int) -> Iterator[Batch]:
    """The attempts of one imaginary key, a batch at a time and without end."""
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[index]))
    k, l, half = params.k, params.l, 2 ** (params.d - 1)
    small = rng.integers(-params.eta, params.eta + 1, (l + k, N))
    secrets = np.concatenate([small, rng.integers(1 - half, half + 1, (k, N))])
    while True:
        c = np.zeros((_BATCH, N), np.int64)
        c[:, : params.tau] = 2 * rng.integers(2, size=(_BATCH, params.tau)) - 1
        y = rng.integers(mask_values(params), size=(_BATCH, l, N), dtype=np.int32)
        w = rng.integers(Q, size=(_BATCH, k, N), dtype=np.int32)
        c = rng.permuted(c, axis=1).astype(np.int32)
        yield Batch(y + (1 - params.gamma1), w, c, products(c, secrets))


def _accepted(records: Records) -> Integers:
    return np.flatnonzero(~records["failing"].any(axis=1))


def simulate_with_key(params: AnyParameters, seed: int, index: int, signatures: int) -> Records:
    """The first signatures of one imaginary key."""
    source, batches = attempts(params, seed, index), []
    while signatures:
        records = judge(params, next(source))
        ends = _accepted(records)[:signatures] + 1
        signatures -= len(ends)
        batches.append(records if signatures else records[: ends[-1]])
    return np.concatenate(batches)


def simulate_responses(
    params: AnyParameters, seed: int, index: int, signatures: int, rejection: bool
) -> tuple[Integers, Integers]:
    """Their z and c·s1, or without rejection those of the key's first attempts."""
    source, z, cs1 = attempts(params, seed, index), [], []
    while signatures:
        batch = next(source)
        kept = (_accepted(judge(params, batch)) if rejection else np.arange(_BATCH))[:signatures]
        signatures -= len(kept)
        cs1.append(batch.cs[kept, : params.l])
        z.append(_centred(batch.y[kept] + cs1[-1]))
    return np.concatenate(z), np.concatenate(cs1)


def simulate_values(
    params: AnyParameters, seed: int, index: int, start: int, stop: int
) -> tuple[Records, Values]:
    """Those attempts of one imaginary key, with their values."""
    batches = islice(attempts(params, seed, index), start // _BATCH, -(-stop // _BATCH))
    rows = slice(start % _BATCH, start % _BATCH + stop - start)
    batch = Batch(*(np.concatenate(parts)[rows] for parts in zip(*batches, strict=True)))
    return judge(params, batch), _respond(params, batch)
