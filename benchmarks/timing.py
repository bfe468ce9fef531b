"""Whether time tells a fixed secret from random ones, on this CPU's backends.

The method is that of dudect (Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?").
It exits with 1 if an operation leaks, or if the planted leak goes unseen. Run it with tests/ and
csrc/ on the path.
"""

import argparse
import platform
import subprocess
from io import BytesIO
from pathlib import Path

import numpy as np

from pydilithium._native import selection
from pydilithium.reference import PARAMETER_SETS

from harness import targets, toolchain

CONTROL = "planted leak"
LEAKS_FROM = 10  # Of |t|.
# Interrupts make a long tail that hides small differences, so each test caps the times.
CAPPED_AT_PERCENTILES = 50, 90, 99


def welch(fixed, random):
    """The t statistic, and the difference of the means."""
    difference = random.mean() - fixed.mean()
    error = np.sqrt(sum(times.var(ddof=1) / len(times) for times in (fixed, random)))
    return (difference / error if error else 0.0), difference


def largest_t(is_random, times):
    tests = []
    for limit in np.percentile(times, CAPPED_AT_PERCENTILES):
        capped = np.minimum(times, limit)
        tests.append(welch(capped[is_random == 0], capped[is_random == 1]))
    return max(tests, key=lambda test: abs(test[0]))


def measure(backend, params, count):
    """Yields each operation's name, which of its secrets were random, and its times."""
    driver = [Path(__file__).with_suffix(".c")]
    objects = toolchain.compile_all("gcc", platform.machine(), toolchain.SHARED_FLAGS, driver)
    command = [toolchain.link("gcc", "timing", objects), backend, params, str(count)]
    output = BytesIO(subprocess.check_output(command))
    while name := output.readline().decode().strip():
        yield name, *np.frombuffer(output.read(8 * count), np.uint32).reshape(count, 2).T


def report(backend, params, count):
    """Prints a table, and returns what is wrong."""
    print(f"\n{f'{backend}, {params}':28}{'median ns':>10}{'random - fixed':>16}{'|t|':>8}")
    problems = []
    for name, is_random, times in measure(backend, params, count):
        t, difference = largest_t(is_random, times)
        print(f"{name:28}{np.median(times):10,.0f}{difference:+16.2f}{abs(t):8.1f}")
        if name == CONTROL and abs(t) < LEAKS_FROM:
            problems.append(f"{backend}: the planted leak went unseen, so raise --count")
        elif name != CONTROL and abs(t) >= LEAKS_FROM:
            problems.append(f"{backend}: the time of {name} depends on its secret")
    return problems


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", action="append", choices=selection.BUILT)
    parser.add_argument("--params", default="ML-DSA-44", choices=PARAMETER_SETS)
    parser.add_argument("--count", type=int, default=100_000, help="timings of each operation")
    options = parser.parse_args()
    if options.count < 1000:
        parser.error("--count must be at least 1000")
    problems = []
    for backend in options.backend or selection.BUILT:
        if backend in targets.native():
            problems += report(backend, options.params, options.count)
        else:
            print(f"{backend}: not measured, since this CPU cannot run it")
    raise SystemExit("\n".join(problems) or 0)


if __name__ == "__main__":
    main()
