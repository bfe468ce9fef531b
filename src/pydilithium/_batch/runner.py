"""Cuts each window of a batch into tasks, and spreads them over threads.

The caller's thread reads the windows, so that its iterators run nowhere else, and notices Ctrl-C.
It reads the next window while the other threads work, and then works beside them.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread

from .._message import start_mu
from .._native import VerifyingKey, batches, byte_view
from .._types import Buffer
from .windows import Reader, Window

# For the copies that all the windows in flight hold.
_WINDOW_BYTES = 160 * 2**20
_SECONDS_BETWEEN_LOOKS = 0.2  # On Windows, Ctrl-C does not end a wait.


class _Stopped(Exception):
    """The caller's thread has failed or been interrupted."""


class Job:
    """A window's work. `work(start, stop)` runs in any thread; `finish` runs last, in order."""

    def __init__(
        self, size: int, work: Callable[[int, int], None], finish: Callable[[], None]
    ) -> None:
        self.size, self.work, self.finish = size, work, finish
        self.left = size


class Runner:
    """One batch's threads and its progress bar."""

    def __init__(self, threads: int | None, progress: bool) -> None:
        if threads is not None and not hasattr(threads, "__index__"):
            raise TypeError(f"threads must be an integer, not {type(threads).__name__}")
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}")
        # More threads than cores would only slow the answer to Ctrl-C.
        cores = 1 if threads == 1 else _usable_cores()
        self.threads = cores if threads is None else min(int(threads), cores)
        self._ahead = int(self.threads > 1)
        self.window_bytes = _WINDOW_BYTES // (1 + self._ahead)
        self._progress = progress
        self.is_plain = self.threads == 1 and not progress
        self._stopping = False
        self._tasks: deque[tuple[Job, int, int]] = deque()
        self._done: SimpleQueue[tuple[Job, int] | BaseException] = SimpleQueue()
        self._helpers: list[Thread] = []

    def run(self, reader: Reader, job_for: Callable[[Window], Job], task_rows: int) -> None:
        unfinished: deque[Job] = deque()
        with _bar(reader if self._progress else None) as advance:
            try:
                while window := reader.read():
                    unfinished.append(job_for(window))
                    self._submit(unfinished[-1], task_rows)
                    ahead = 0 if window.alone else self._ahead
                    del window  # So that it is freed before the next is read.
                    while len(unfinished) > ahead:
                        self._finish(unfinished.popleft(), advance)
                while unfinished:
                    self._finish(unfinished.popleft(), advance)
            finally:
                self._stopping = True
                self._tasks.clear()
                for helper in self._helpers:
                    if helper.is_alive():
                        helper.join()

    def check(self) -> None:
        """For a task to call between its steps."""
        if self._stopping:
            raise _Stopped

    def mu_of(self, key: VerifyingKey, prefix: bytes, message: Buffer) -> bytes:
        """Hashes a long message where it lies, with pauses to stop at."""
        hasher = start_mu(key, prefix)
        with byte_view(message, "message") as view:
            for start in range(0, len(view), batches.STEP_BYTES):
                self.check()
                with view[start : start + batches.STEP_BYTES] as piece:
                    hasher.update(piece)
        return hasher.digest()

    def _submit(self, job: Job, task_rows: int) -> None:
        """The tasks are of one size, and as many for each thread."""
        count = min(job.size, -(-job.size // (task_rows * self.threads)) * self.threads)
        for n in range(count):
            self._tasks.append((job, job.size * n // count, job.size * (n + 1) // count))
        self._recruit()

    def _recruit(self) -> None:
        """Plain threads, because an executor refuses work once the main thread has returned."""
        self._helpers = [helper for helper in self._helpers if helper.is_alive()]
        for _ in range(min(self.threads, len(self._tasks)) - 1 - len(self._helpers)):
            self._helpers.append(Thread(target=self._help))
            try:
                self._helpers[-1].start()
            except RuntimeError:
                return  # No more threads are to be had, so fewer share the work.

    def _help(self) -> None:
        try:
            while self._do_a_task():
                pass
        except BaseException as error:
            self._done.put(error)

    def _do_a_task(self) -> bool:
        try:
            job, start, stop = self._tasks.popleft()
        except IndexError:
            return False
        job.work(start, stop)
        self._done.put((job, stop - start))
        return True

    def _finish(self, job: Job, advance: Callable[[int], object]) -> None:
        while job.left:
            if self._done.empty():
                self._recruit()
                self._do_a_task()
            with suppress(Empty):
                outcome = self._done.get(timeout=_SECONDS_BETWEEN_LOOKS)
                if isinstance(outcome, BaseException):
                    raise outcome
                outcome[0].left -= outcome[1]
                advance(outcome[1])
        job.finish()
        del job.work, job.finish  # They hold the window, and a helper may still hold the job.


@contextmanager
def _bar(reader: Reader | None) -> Iterator[Callable[[int], object]]:
    """Gives a function that counts finished rows. Without a reader, nothing is shown."""
    if reader is None:
        yield lambda rows: None
        return
    from tqdm import tqdm

    with tqdm(total=reader.expected_rows(), unit=" rows", unit_scale=True) as bar:
        yield bar.update


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
