"""Timing for the notebooks. Rounds are interleaved, so that a busy moment spoils no result."""

import math
import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import pydilithium as dl
from pydilithium._native import current_suite
from pydilithium.lab._bindings import call_by_name
from pydilithium.lab._progress import progress_bar

if sys.platform != "win32":
    import resource


def progress(items: Sequence, unit: str) -> Iterator:
    """The items, with a progress bar if they take long."""
    with progress_bar("", len(items), unit=unit) as bar:
        for item in items:
            yield item
            bar.update()


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, best backend {dl.backends.current()}"


def fastest(contenders: Mapping[Hashable, Callable], inputs: Sequence, rounds: int) -> pd.Series:
    """Microseconds for one call of each: the mean, over the inputs, of the fastest round."""
    times = np.empty((rounds, len(contenders), len(inputs)))
    for one_round in progress(times, "rounds"):
        for row, run in zip(one_round, contenders.values(), strict=True):
            for i, argument in enumerate(inputs):
                start = time.perf_counter()
                run(argument)
                row[i] = time.perf_counter() - start
    return pd.Series(dict(zip(contenders, 1e6 * times.min(axis=0).mean(axis=1), strict=True)))


def _preemptions() -> int:
    """How often the system has taken the processor from this process. Windows does not say."""
    return 0 if sys.platform == "win32" else resource.getrusage(resource.RUSAGE_SELF).ru_nivcsw


def undisturbed(run: Callable, argument: object) -> tuple[Any, float]:
    """The result of one call, and its microseconds, or NaN if another program ran meanwhile."""
    before, start = _preemptions(), time.perf_counter()
    result = run(argument)
    elapsed = time.perf_counter() - start
    return result, 1e6 * elapsed if _preemptions() == before else math.nan


def looped_kernel(params: str, name: str, *parts: ArrayLike) -> Callable[[int], bytes]:
    """A kernel of the current backend, to repeat inside C. csrc/lab/calls has the formats."""
    request = b"".join(np.asarray(part, "<i4").tobytes() for part in parts)
    return partial(call_by_name, current_suite(params), name, request)


def run_benchmarks(selection: str, seconds: float) -> bytes:
    """pytest-benchmark's JSON for the operations that `pytest -k selection` chooses."""
    with TemporaryDirectory() as folder:
        output = Path(folder, "results.json")
        command = [sys.executable, "-m", "pytest", "../benchmarks/test_operations.py"]
        command += ["-p", "benchmark", "-v", "-o", "console_output_style=count", "-k", selection]
        command += [f"--benchmark-max-time={seconds}", "--benchmark-min-rounds=3"]
        command += [f"--benchmark-json={output}", f"--benchmark-storage={folder}"]
        command += ["--benchmark-timer=time.process_time", "--color=no"]
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        lines = []
        with (
            subprocess.Popen(command, env=environment, **pipes) as pytest,
            progress_bar("", 0, unit="benchmarks") as bar,
        ):
            for line in pytest.stdout:
                lines.append(line)
                if counts := re.search(r"\[ *\d+/(\d+)\]$", line):
                    bar.total = int(counts[1])
                    bar.update()
        if pytest.returncode:
            raise RuntimeError(f"the benchmarks failed:\n{''.join(lines)}")
        return output.read_bytes()
