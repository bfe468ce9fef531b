"""The command `bench`: what the Python API does on this machine, on one thread.

Signing is hedged, and the keys are already expanded.
"""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable
from time import perf_counter

from .. import backends
from ..keys import PrivateKey
from ..parameters import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet
from ._names import shown
from ._terminal import Failure, Status, say

_CALLS_PER_ROUND = 128
_MESSAGE_SIZE = 32
_COLUMNS = ("keygen", "sign", "verify", "sign_many", "verify_many")


def bench(options: Namespace) -> Status:
    names = options.backend or [backends.current()]
    if "all" in names:
        names = backends.available()
    for name in names:
        try:
            with backends.use(name):  # Refuse a bad name before spending time on the good ones.
                pass
        except ValueError as error:
            raise Failure(str(error) if shown(name) == name else "unknown backend") from None
    say(f"Mean microseconds for each key or {_MESSAGE_SIZE}-byte message, on one thread")
    width = max(10, *map(len, names))
    say(_row("parameters", "backend".ljust(width), *_COLUMNS))
    for params in options.params or (ML_DSA_44, ML_DSA_65, ML_DSA_87):
        for name in names:
            with backends.use(name):
                times = [_microseconds(work, options.seconds) for work in _rounds(params)]
            say(_row(params.name, name.ljust(width), *(f"{time:.1f}" for time in times)))
    return Status.OK


def _row(params: str, backend: str, *cells: str) -> str:
    return f"{params:16}{backend}" + "".join(f"{cell:>13}" for cell in cells)


def _rounds(params: ParameterSet) -> list[Callable[[], object]]:
    """One round of work for each column. Signing is hedged, so its rejections average out."""
    key = PrivateKey.generate(params)
    public = key.public_key()
    public.prepare()
    messages = [os.urandom(_MESSAGE_SIZE) for _ in range(_CALLS_PER_ROUND)]
    signatures = key.sign_many(messages)
    return [
        lambda: [PrivateKey.generate(params) for _ in messages],
        lambda: list(map(key.sign, messages)),
        lambda: list(map(public.verify, signatures, messages)),
        lambda: key.sign_many(messages),
        lambda: public.verify_many(signatures, messages),
    ]


def _microseconds(work: Callable[[], object], seconds: float) -> float:
    rounds, elapsed, start = 0, 0.0, perf_counter()
    while elapsed < seconds:
        work()
        rounds, elapsed = rounds + 1, perf_counter() - start
    return 1e6 * elapsed / (rounds * _CALLS_PER_ROUND)
