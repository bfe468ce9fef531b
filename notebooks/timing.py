"""Timing for the notebooks. Rounds are interleaved, so that a busy moment spoils no result."""

import platform
import re
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import pydilithium as dl
from pydilithium._native import current_suite
from pydilithium.lab._bindings import call_by_name


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, best backend {dl.backends.current()}"


def fastest(contenders: Mapping[Hashable, Callable], inputs: Sequence, rounds: int) -> pd.Series:
    """Microseconds for one call of each: the mean, over the inputs, of the fastest round."""
    times = np.empty((rounds, len(contenders), len(inputs)))
    for one_round in times:
        for row, run in zip(one_round, contenders.values(), strict=True):
            for i, argument in enumerate(inputs):
                start = time.perf_counter()
                run(argument)
                row[i] = time.perf_counter() - start
    return pd.Series(dict(zip(contenders, 1e6 * times.min(axis=0).mean(axis=1), strict=True)))


def looped_kernel(params: str, name: str, *parts: ArrayLike) -> Callable[[int], bytes]:
    """A kernel of the current backend, to repeat inside C. csrc/lab/calls has the formats."""
    request = b"".join(np.asarray(part, "<i4").tobytes() for part in parts)
    return partial(call_by_name, current_suite(params), name, request)
