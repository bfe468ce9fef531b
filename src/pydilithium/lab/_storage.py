"""Loads and checks samples and summaries."""

from __future__ import annotations

import json
from typing import IO, Any, cast

import numpy as np

from ..parameters import ParameterSet
from ._archive import Archive, Arrays
from ._arguments import integer
from ._attempts import FIELDS, RECORD
from ._parameters import CHECKS, AnyParameters, CustomParameters, N, polynomials
from ._records import Sample
from ._saving import FORMAT, VERSION, File, path_of
from ._summary import OUTCOMES, Integers, Summary, passing

_COUNTS = ("attempt_counts", "outcome_counts", "hint_weight_counts", "key_moments")
_MAX_HEADER_BYTES = 2**20


def load(file: File) -> Sample | Summary:
    """Reads what `Sample.save` or `Summary.save` wrote. Nothing is unpickled.

    The header is read first, and then only the arrays that it calls for. They may take 4 MiB, or
    100 times the file's size if that is more, and the header 1 MiB. A file that declares more is
    refused before anything is inflated; a real sample inflates about threefold.

    Args:
        file: A path or a binary file.

    Returns:
        The sample or the summary.

    Raises:
        OSError: The file cannot be opened.
        ValueError: It is damaged, too large or of a later version, or its arrays do not agree with
            each other and with the parameters. The message gives the cause.
    """
    path = path_of(file, "seek")
    if path is not None:
        with path.open("rb") as stream:
            return load(stream)
    try:
        return _interpret(Archive(cast(IO[bytes], file)))
    except (ValueError, TypeError) as error:
        raise ValueError(f"cannot load {getattr(file, 'name', 'the file')}: {error}") from None


def _header(archive: Archive) -> dict[str, Any]:
    text = archive.read(["header"], _MAX_HEADER_BYTES).get("header")
    try:
        header = json.loads(str(text))
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError(f"it has no {FORMAT} header, so Sample.save did not write it")
    for field in ("version", "kind", "params", "seed", "simulated"):
        if field not in header:
            raise ValueError(f"its header has no {field!r}")
        if field == "version" and integer(header[field], "its version", 1) > VERSION:
            raise ValueError(
                f"it has format version {header[field]}, and this release reads up to {VERSION}; "
                "upgrade pydilithium"
            )
    return header


def _interpret(archive: Archive) -> Sample | Summary:
    header = _header(archive)
    stored, simulated = header["params"], header["simulated"]
    if isinstance(stored, dict) and "collision_strength" in header:
        stored["collision_strength"] = header["collision_strength"]
    params = CustomParameters(**stored) if isinstance(stored, dict) else ParameterSet(stored)
    seed = integer(header["seed"], "its seed", 0)
    if not isinstance(simulated, bool):
        raise ValueError(f"'simulated' must be true or false, not {simulated!r}")
    if header["kind"] == "sample":
        return _sample(archive.read(FIELDS), params, seed, simulated)
    if header["kind"] == "summary":
        return _summary(archive.read(_COUNTS), params, seed, simulated)
    raise ValueError(f"it holds a {header['kind']!r}, which is neither a sample nor a summary")


def _array(
    arrays: Arrays, name: str, shape: tuple[int | None, ...], low: int = 0, high: int = 2**63 - 1
) -> Integers:
    """In the shape, None is any length."""
    if name not in arrays:
        raise ValueError(f"the array {name!r} is missing")
    array = arrays[name]
    if array.dtype.kind not in "iu":
        raise ValueError(f"{name!r} must hold integers, not {array.dtype}")
    if array.ndim != len(shape) or any(
        want not in (None, have) for want, have in zip(shape, array.shape, strict=True)
    ):
        raise ValueError(
            f"{name!r} must have shape {shape}, not {array.shape}".replace("None", "n")
        )
    if not array.size:
        raise ValueError(f"{name!r} is empty")
    if int(array.min()) < low or int(array.max()) > high:
        raise ValueError(f"{name!r} must lie from {low} to {high}")
    return array


def _sample(arrays: Arrays, params: AnyParameters, seed: int, simulated: bool) -> Sample:
    norms = _array(arrays, "norm", (None, len(CHECKS)), high=2**23)
    records = np.empty(len(norms), RECORD)
    records["norm"] = norms
    records["first"] = _array(arrays, "first", norms.shape, low=-1, high=2**15 - 1)
    records["failing"] = _array(arrays, "failing", norms.shape, high=2**16 - 1)
    sample = Sample(params, seed, simulated, records)
    for name in CHECKS:
        check, count = sample.check(name), polynomials(params, name)
        masks = check._masks.astype(np.int32)
        lowest_bit = np.where(check.passed, 0, 1 << np.clip(check.first // N, 0, count).astype(int))
        wrong = (check.passed != (check.norm < check.bound)) | (masks & -masks != lowest_bit)
        wrong |= (masks >> count != 0) | (name == "hint") & (check.norm > N * count)
        if wrong.any():
            raise ValueError(
                f"in row {wrong.argmax()}, the norm, first failure and failing polynomials of "
                f"{name} do not agree under {params}"
            )
    if not sample.accepted[-1]:
        raise ValueError("its last attempt is a rejected one, so rows are missing")
    return sample


def _summary(arrays: Arrays, params: AnyParameters, seed: int, simulated: bool) -> Summary:
    attempts = _array(arrays, "attempt_counts", (None,)).astype(np.int64)
    outcomes = _array(arrays, "outcome_counts", (OUTCOMES,)).astype(np.int64)
    weights = _array(arrays, "hint_weight_counts", (N * params.k + 1,)).astype(np.int64)
    moments = _array(arrays, "key_moments", (OUTCOMES, OUTCOMES)).astype(np.int64)
    if (
        attempts[0]
        or not 0 < attempts.sum() == outcomes[0]
        or attempts @ np.arange(len(attempts)) != outcomes.sum()
        or weights.sum() != outcomes[passing("r0", "ct0")].sum()
        or weights[: params.omega + 1].sum() != outcomes[passing("r0", "ct0", "hint")].sum()
    ):
        raise ValueError(f"its counts do not agree with each other under {params}")
    return Summary(params, seed, simulated, attempts, outcomes, weights, moments)
