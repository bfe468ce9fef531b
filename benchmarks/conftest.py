"""Makes every figure of pytest-benchmark the time of one operation.

A timed call does many: signing time varies with the message, a batch cannot be split, and a kernel
is shorter than a call from Python. The plugin is therefore given a clock that runs that many times
slower, and its time limits in the units of that clock.
"""

import pkgutil
import time

import pytest

import peers


@pytest.fixture
def operations():
    """How many operations a timed call does. A module overrides this."""
    return 1


@pytest.fixture(autouse=True)  # So it comes before `benchmark`, which reads the marker.
def _time_one_operation(request, operations):
    option = request.config.getoption
    clock = pkgutil.resolve_name(option("benchmark_timer"))
    if clock is time.process_time:  # It would miss a peer that runs as a program of its own.
        clock = peers.cpu_seconds

    def time_per_operation():
        return clock() / operations

    limits = {
        name: float(option(f"benchmark_{name}")) / operations for name in ("min_time", "max_time")
    }
    request.applymarker(pytest.mark.benchmark(timer=time_per_operation, **limits))
