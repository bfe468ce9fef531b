"""Builds a commit beside the working tree, and races the two on one core.

A figure is the median, over pairs of short rounds, of the commit's time over the working tree's,
so more is faster. Each side is a process, and they take turns in rounds of a few milliseconds of
CPU time. Both get the same keys and messages and sign deterministically, so they make the same
attempts, and identical code reads 1.00 within 3%. `online` compares two operations within each
side; its attempts are random, so it is less exact.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from itertools import product
from pathlib import Path
from statistics import geometric_mean, median

import pydilithium as dl

from markdown_table import print_table

RELEASE = "6d16936"
ROOT = Path(__file__).resolve().parent.parent
LEVELS = 44, 65, 87
OPERATIONS = "keygen", "sign", "verify", "from_bytes", "sign_many", "verify_many"
ONLINE = "online"
# A process keeps the luck of its memory layout, so each pair of them runs only so many rounds.
ROUNDS_PER_PROCESS = 8

# From a backend, a level, an operation and a round's number, to seconds a call.
Timer = Callable[[str, int, str, int], float]
# The two times of each round, by backend, row and level.
Pairs = dict[tuple[str, str, int], list[tuple[float, float]]]


def git(*arguments: str | Path) -> str:
    result = subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(f"git {' '.join(map(str, arguments))} failed; is the commit in this clone?")
    return result.stdout.strip()


def built(commit: str) -> Path:
    """A folder to import the commit from. It is kept, for this Python and compiler."""
    commit = git("rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}")
    tools = repr([sys.version, os.environ.get("CC"), os.environ.get("CFLAGS")])
    target = ROOT / "build" / "commits" / f"{commit[:12]}-{sha256(tools.encode()).hexdigest()[:8]}"
    if not target.exists():
        print(f"Building {commit[:12]}...", file=sys.stderr)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            archive, installed = Path(scratch, "source.tar"), Path(scratch, "installed")
            git("archive", "--prefix=source/", "--output", archive, commit)
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            subprocess.run([*pip, "--no-deps", "--target", installed, archive], check=True)
            installed.rename(target)
    return target


@contextmanager
def worker(package_folder: Path) -> Iterator[Timer]:
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("release_worker.py")],
        env=os.environ | {"PYTHONPATH": str(package_folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def timer(*request: object) -> float:
            print(*request, file=process.stdin, flush=True)
            return float(process.stdout.readline() or sys.exit(f"{package_folder} failed"))

        yield timer


def race(theirs: Path, backends: list[str], operations: list[str], round_count: int) -> Pairs:
    pairs: Pairs = defaultdict(list)
    for first in range(0, round_count, ROUNDS_PER_PROCESS):
        rounds = range(first, min(first + ROUNDS_PER_PROCESS, round_count))
        with worker(theirs) as old, worker(ROOT / "src") as new:
            rows = {name: [(old, name), (new, name)] for name in operations if name != ONLINE}
            if ONLINE in operations:
                rows["online/sign, commit"] = [(old, ONLINE), (old, "hedged")]
                rows["online/sign, tree"] = [(new, ONLINE), (new, "hedged")]
            for backend, row, level, number in product(backends, rows, LEVELS, rounds):
                sides = [partial(timer, backend, level, name) for timer, name in rows[row]]
                order = -1 if number % 2 else 1
                times = [side(number) for side in sides[::order]][::order]
                pairs[backend, row, level].append((times[0], times[1]))
    return pairs


def table_rows(pairs: Pairs) -> Iterator[list[str]]:
    for backend, row in dict.fromkeys(cell[:2] for cell in pairs):
        ratios = [median(a / b for a, b in pairs[backend, row, level]) for level in LEVELS]
        yield [row, f"`{backend}`", *(f"{each:.2f}" for each in (geometric_mean(ratios), *ratios))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE, help="default: the last release")
    parser.add_argument(
        "--backends", nargs="*", metavar="NAME", help="default: the best one of this CPU"
    )
    parser.add_argument(
        "--operations",
        nargs="*",
        choices=[*OPERATIONS, ONLINE],
        help=f"default: all but {ONLINE}, which sets OfflineSigner.sign against PrivateKey.sign",
    )
    parser.add_argument("--rounds", type=int, default=96)
    options = parser.parse_args()
    backends = options.backends or dl.backends.available()[:1]
    theirs = built(options.commit)
    if hasattr(os, "sched_setaffinity"):  # The workers inherit it.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"The time of {options.commit} over the working tree's:\n")
    pairs = race(theirs, backends, options.operations or list(OPERATIONS), options.rounds)
    heading = ["Operation", "Backend", "Mean", *(f"ML-DSA-{level}" for level in LEVELS)]
    print_table(heading, table_rows(pairs), labels=2)


if __name__ == "__main__":
    main()
