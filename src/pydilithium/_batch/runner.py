"""Cuts a batch into chunks of bounded size and time, and spreads them over threads."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence

from .._message import start_mu
from .._native import EXTERNAL_MU, VerifyingKey, byte_view
from .._types import Buffer, Thread
from .inputs import MAX_CHUNK_BYTES, LongMessage, message_chunks


class _Stopped(Exception):
    """Another thread has failed or been interrupted."""


class Runner:
    """One batch's threads. The caller's thread is one of them, so it notices Ctrl-C."""

    def __init__(self, threads: int) -> None:
        if not hasattr(threads, "__index__"):
            raise TypeError(f"threads must be an integer, not {type(threads).__name__}")
        if threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}")
        # More threads than cores would only slow the answer to Ctrl-C.
        self._threads = min(int(threads), _usable_cores()) if threads > 1 else 1
        self._stopping = False

    def run(
        self,
        messages: Sequence[Buffer],
        chunk_size: int,
        work: Callable[[int, Sequence[bytes] | LongMessage], None],
    ) -> None:
        """Calls work(start, chunk) on chunks that cover the messages."""
        count = len(messages)
        size = max(1, min(chunk_size, -(-count // self._threads)))
        pending = list(reversed(range(0, count, size)))

        def drain() -> None:
            while True:
                try:
                    start = pending.pop()
                except IndexError:
                    return
                for offset, chunk in message_chunks(messages, start, min(start + size, count)):
                    self._check()
                    work(offset, chunk)

        helpers = min(self._threads, len(pending)) - 1
        if helpers > 0:
            self._run_together(drain, helpers)
        else:
            drain()

    def for_c(
        self, key: VerifyingKey, prefix: bytes, chunk: Sequence[bytes] | LongMessage
    ) -> tuple[bytes, Sequence[bytes]]:
        """A chunk's prefix and messages. A long one becomes mu, with pauses to stop at."""
        if not isinstance(chunk, LongMessage):
            return prefix, chunk
        hasher = start_mu(key, prefix)
        with byte_view(chunk.data, "message") as view:
            for start in range(0, len(view), MAX_CHUNK_BYTES):
                self._check()
                with view[start : start + MAX_CHUNK_BYTES] as piece:
                    hasher.update(piece)
        return EXTERNAL_MU, [hasher.digest()]

    def _check(self) -> None:
        if self._stopping:
            raise _Stopped

    def _run_together(self, drain: Callable[[], None], helper_count: int) -> None:
        # Plain threads, because an executor refuses work once the main thread has returned.
        import threading

        errors: list[BaseException] = []

        def drain_or_stop_all() -> None:
            try:
                drain()
            except BaseException as error:
                errors.append(error)  # Before any _Stopped that it causes.
                self._stopping = True

        helpers = [threading.Thread(target=drain_or_stop_all) for _ in range(helper_count)]
        try:
            try:
                for helper in helpers:
                    helper.start()
            except RuntimeError:
                pass  # No more threads are to be had, so fewer share the work.
            drain_or_stop_all()
            _join(helpers)
        finally:
            self._stopping = True
            _join(helpers)
        if errors:
            raise next((e for e in errors if isinstance(e, KeyboardInterrupt)), errors[0])


def _join(threads: Iterable[Thread]) -> None:
    for thread in threads:
        if thread.is_alive():
            thread.join()


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
