"""Long runs: chunks, executors, progress and interruption."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing
from dataclasses import dataclass
from typing import Literal, TypeAlias, overload

import numpy as np

from .. import backends
from ..parameters import ParameterSet
from ._arguments import integer
from ._attempts import SIGNATURES_PER_KEY
from ._observe import sign_with_key
from ._parameters import CHECKS, AnyParameters, CustomParameters, resolve
from ._progress import progress_bar
from ._records import Sample
from ._simulation import simulate_with_key
from ._summary import Summary
from ._theory import theory

_CHUNK = 2048
_IN_FLIGHT = 256  # Chunks that an executor holds at once, which bounds memory.
_MAX_EXPECTED_ATTEMPTS = 1000

_Part: TypeAlias = Sample | Summary


@dataclass(frozen=True)
class _Run:
    params: AnyParameters
    seed: int
    simulated: bool
    summary: bool
    backend: str


def _run_chunk(run: _Run, start: int, stop: int) -> _Part:
    """start is the first signature of a key, so the result does not depend on the chunking."""
    shares = [
        (first // SIGNATURES_PER_KEY, min(SIGNATURES_PER_KEY, stop - first))
        for first in range(start, stop, SIGNATURES_PER_KEY)
    ]
    if isinstance(run.params, ParameterSet) and not run.simulated:
        # A worker may have another CPU. Every backend gives the same numbers.
        with backends.use(
            run.backend if run.backend in backends.available() else backends.current()
        ):
            records = [sign_with_key(run.params, run.seed, *share) for share in shares]
    else:
        records = [simulate_with_key(run.params, run.seed, *share) for share in shares]
    part = Sample(run.params, run.seed, run.simulated, np.concatenate(records))
    return part.summary() if run.summary else part


def _submit(executor: Executor, run: _Run, span: tuple[int, int]) -> Future[_Part]:
    try:
        return executor.submit(_run_chunk, run, *span)
    except BrokenExecutor as error:  # It waits its turn, behind the chunks that are finished.
        refused: Future[_Part] = Future()
        refused.set_exception(error)
        return refused


def _parts_in_order(
    run: _Run, spans: Iterable[tuple[int, int]], executor: Executor | None
) -> Generator[_Part, None, None]:
    if executor is None:
        yield from (_run_chunk(run, *span) for span in spans)
        return
    pending: deque[Future[_Part]] = deque()
    try:
        for span in spans:
            pending.append(_submit(executor, run, span))
            while pending and (len(pending) == _IN_FLIGHT or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _collect(
    run: _Run, signatures: int, executor: Executor | None, chunk: int, progress: bool
) -> _Part:
    total = integer(signatures, "signatures", 1)
    step = -(-integer(chunk, "chunk", 1) // SIGNATURES_PER_KEY) * SIGNATURES_PER_KEY
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures executor, not {type(executor).__name__}"
        )
    spans = ((start, min(start + step, total)) for start in range(0, total, step))
    bar = progress_bar(run.params, total, progress)
    samples: list[Sample] = []
    summary: Summary | None = None
    try:
        with bar, closing(_parts_in_order(run, spans, executor)) as parts:
            for part in parts:
                if isinstance(part, Sample):
                    samples.append(part)
                else:
                    summary = summary._merged(part) if summary else part
                bar.update(len(part))
    except (KeyboardInterrupt, Exception) as error:
        # Each kind of executor has its own exception for a worker that died.
        interrupted = isinstance(error, KeyboardInterrupt)
        done = len(summary) if summary else sum(map(len, samples))
        if not done or not (interrupted or executor):
            raise
        cause = "interrupted" if interrupted else f"a worker failed with {error!r}"
        warnings.warn(
            f"{cause}: returning the first {done:,} of {total:,} signatures", stacklevel=3
        )
    return summary or Sample(
        run.params, run.seed, run.simulated, np.concatenate([part._records for part in samples])
    )


def checked_seed(seed: int) -> int:
    return integer(seed, "seed", 0, 2**128 - 1)


def require_few_attempts(params: AnyParameters | str) -> None:
    expected = theory(params)
    if expected.expected_attempts > _MAX_EXPECTED_ATTEMPTS:
        worst = min(CHECKS, key=expected.p)
        raise ValueError(
            f"{expected.params} would take {expected.expected_attempts:.3g} attempts a signature, "
            f"and the limit is {_MAX_EXPECTED_ATTEMPTS}: the {worst} check passes with "
            f"probability {expected.p(worst):.3g}"
        )


def real_parameters(params: AnyParameters | str) -> ParameterSet:
    if isinstance(params, CustomParameters):
        raise TypeError("custom parameters have no keys to sign with; use lab.simulate")
    return ParameterSet(params)


@overload
def sample(
    params: ParameterSet | str,
    signatures: int,
    *,
    seed: int = ...,
    executor: Executor | None = ...,
    summary: Literal[False] = ...,
    chunk: int = ...,
    progress: bool = ...,
) -> Sample: ...
@overload
def sample(
    params: ParameterSet | str,
    signatures: int,
    *,
    seed: int = ...,
    executor: Executor | None = ...,
    summary: Literal[True],
    chunk: int = ...,
    progress: bool = ...,
) -> Summary: ...
def sample(
    params: ParameterSet | str,
    signatures: int,
    *,
    seed: int = 0,
    executor: Executor | None = None,
    summary: bool = False,
    chunk: int = _CHUNK,
    progress: bool = True,
) -> Sample | Summary:
    """Signs with throwaway keys in the C loop, and records every check of every attempt.

    The numbers depend on `params` and `seed` alone, whatever the backend, `chunk` or executor, and
    a longer run extends a shorter one. Each key makes 256 signatures.

    After an interrupt, or when an executor's worker dies or raises, the call warns and returns the
    signatures before the first unfinished chunk. If there are none, it raises.

    Args:
        params: A standard set, or its name.
        signatures: How many to make.
        seed: An integer from 0 to 2¹²⁸ - 1.
        executor: Any `concurrent.futures` executor. For Dask, pass `client.get_executor()`. Threads
            work too, since C releases the GIL.
        summary: Whether to keep counts alone, in constant memory.
        chunk: The signatures in a task, which are rounded up to whole keys.
        progress: Whether a bar appears after two seconds, in a terminal or in Jupyter. A redirected
            log never gets one.

    Returns:
        A `Sample` or, with `summary=True`, a `Summary`.

    Raises:
        TypeError: The parameters are custom ones, or an argument has the wrong type.
        ValueError: The name is unknown, or a number is out of range.
    """
    run = _Run(real_parameters(params), checked_seed(seed), False, summary, backends.current())
    return _collect(run, signatures, executor, chunk, progress)


@overload
def simulate(
    params: AnyParameters | str,
    signatures: int,
    *,
    seed: int = ...,
    executor: Executor | None = ...,
    summary: Literal[False] = ...,
    chunk: int = ...,
    progress: bool = ...,
) -> Sample: ...
@overload
def simulate(
    params: AnyParameters | str,
    signatures: int,
    *,
    seed: int = ...,
    executor: Executor | None = ...,
    summary: Literal[True],
    chunk: int = ...,
    progress: bool = ...,
) -> Summary: ...
def simulate(
    params: AnyParameters | str,
    signatures: int,
    *,
    seed: int = 0,
    executor: Executor | None = None,
    summary: bool = False,
    chunk: int = SIGNATURES_PER_KEY,
    progress: bool = True,
) -> Sample | Summary:
    """Does what `lab.sample` does, in NumPy and for any parameters.

    It computes the real products and checks, but draws the secrets, c, y and a uniform w from
    NumPy's generator, whose streams may change between NumPy releases. Where beta < tau·eta, a
    change in the high bits fails the r0 check, as in Round 2.

    Args:
        params: A standard set, its name, or `CustomParameters`.
        signatures: How many to simulate.
        seed: As for `lab.sample`.
        executor: As for `lab.sample`.
        summary: As for `lab.sample`.
        chunk: As for `lab.sample`.
        progress: As for `lab.sample`.

    Returns:
        A `Sample` or, with `summary=True`, a `Summary`.

    Raises:
        TypeError: An argument has the wrong type.
        ValueError: A signature would take more than 1,000 attempts, or a number is out of range.
    """
    require_few_attempts(params)
    run = _Run(resolve(params), checked_seed(seed), True, summary, backends.current())
    return _collect(run, signatures, executor, chunk, progress)
