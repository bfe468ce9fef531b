"""Two contenders side by side, by time or by instructions."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median

from pydilithium.reference import Params

from . import machines
from .machines import Job
from .work import FEW_MUS, MUS, Work, operation


@dataclass(frozen=True)
class Contender:
    """Some code on a machine of machines.py. Its work is made only when it is measured."""

    machine: str
    name: str
    work: Callable[[], Work | Job]

    def __str__(self) -> str:
        return " ".join(f"`{part}`" for part in (self.machine, self.name) if part)

    def job(self) -> Job:
        work = self.work()
        return work if isinstance(work, Job) else machines.job(self.machine, work)


@dataclass(frozen=True)
class Comparison:
    """`paper` is the percentage that the paper saved, if it made this comparison."""

    case: str
    before: Contender
    after: Contender
    paper: float | None = None


Comparisons = Iterator[Comparison]


def running(machine: str, name: str, params: Params, method: str) -> Contender:
    """Key generation, signing or verification by a method, with no key held."""
    emulated = ":" in machine
    made = partial(operation, name, params, method, FEW_MUS if emulated else MUS)
    return Contender(machine, method, made)


def saved(before: float, after: float) -> float:
    return 100 * (1 - after / before)


def _nanoseconds(job: Job) -> float:
    if job.setup:
        job.setup()
    start = time.thread_time_ns()
    job.run()
    return (time.thread_time_ns() - start) / job.units


def race(before: Job, after: Job, rounds: int = 41) -> tuple[float, float, float]:
    """Each job's CPU time, and the share saved: medians of rounds in which they take turns."""
    pairs = [(_nanoseconds(before), _nanoseconds(after)) for _ in range(rounds)]
    firsts, seconds = zip(*pairs, strict=True)
    return median(firsts), median(seconds), 1 - median(b / a for a, b in pairs)


def count(contender: Contender) -> float:
    work = contender.work()
    return machines.instructions(contender.machine, work.call) / work.units
