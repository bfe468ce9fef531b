"""Cuts a batch into chunks of bounded size and time, and spreads them over threads."""

from __future__ import annotations

import os

from ._buffers import byte_view, release_locals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from threading import Thread
    from typing import TypeVar

    from typing_extensions import Buffer

    from ._message import MuHasher

    Item = TypeVar("Item")

# A chunk's messages are joined for C, so this bounds both memory and the wait for Ctrl-C.
MAX_CHUNK_BYTES = 2**22


class _Stopped(Exception):
    """Another thread has failed or been interrupted."""


def as_sequence(items: Iterable[Item], what: str) -> Sequence[Item]:
    if isinstance(items, list | tuple):
        return items
    if isinstance(items, str | bytes | bytearray | memoryview) or not hasattr(items, "__iter__"):
        raise TypeError(f"{what} must be a list or other iterable, not {type(items).__name__}")
    return list(items)


def cut(items: Sequence[Item], start: int, stop: int, what: str) -> Sequence[Item]:
    chunk = items[start:stop]
    if len(chunk) != stop - start:
        raise RuntimeError(f"{what} changed size during the batch")
    return chunk


def cut_buffers(items: Sequence[Buffer], start: int, stop: int, what: str) -> Sequence[bytes]:
    """Items as bytes, or as views that act like bytes and whose length cannot change."""
    chunk = cut(items, start, stop, what)
    if set(map(type, chunk)) != {bytes}:
        chunk = [byte_view(item, f"{what}[{i}]") for i, item in enumerate(chunk, start)]
    return chunk  # type: ignore[return-value]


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
        count: int,
        chunk_size: int,
        work: Callable[[int, Sequence[bytes]], None],
    ) -> None:
        """Calls work(start, chunk) on chunks that cover the messages.

        A chunk is within MAX_CHUNK_BYTES, or is one message.
        """
        size = max(1, min(chunk_size, -(-count // self._threads)))
        pending = list(reversed(range(0, count, size)))

        def drain() -> None:
            while True:
                try:
                    start = pending.pop()
                except IndexError:
                    return
                chunk = cut_buffers(messages, start, min(start + size, count), "messages")
                for offset, part in _within_limit(start, chunk):
                    self._check()
                    work(offset, part)

        helpers = min(self._threads, len(pending)) - 1
        if helpers > 0:
            self._run_together(drain, helpers)
        else:
            drain()

    def digest_long(self, hasher: MuHasher, message: bytes) -> bytes:
        """mu of a message that is too long for a chunk, with pauses at which the batch can stop."""
        view = memoryview(message)
        for start in range(0, len(view), MAX_CHUNK_BYTES):
            self._check()
            hasher.update(view[start : start + MAX_CHUNK_BYTES])
        return hasher.digest()

    def _check(self) -> None:
        if self._stopping:
            raise _Stopped

    def _run_together(self, drain: Callable[[], None], helper_count: int) -> None:
        # Plain threads, because an executor refuses work once the main thread has returned.
        from threading import Thread

        errors: list[BaseException] = []

        def drain_or_stop_all() -> None:
            try:
                drain()
            except BaseException as error:
                errors.append(error)  # Before any _Stopped that it causes.
                self._stopping = True

        helpers = [Thread(target=drain_or_stop_all) for _ in range(helper_count)]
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
        for error in errors[1:]:
            release_locals(error)
        if errors:
            raise next((e for e in errors if isinstance(e, KeyboardInterrupt)), errors[0])


def _join(threads: Iterable[Thread]) -> None:
    for thread in threads:
        if thread.is_alive():
            thread.join()


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _within_limit(start: int, chunk: Sequence[bytes]) -> Iterator[tuple[int, Sequence[bytes]]]:
    if len(chunk) == 1 or sum(map(len, chunk)) <= MAX_CHUNK_BYTES:
        yield start, chunk
    else:
        half = len(chunk) // 2
        yield from _within_limit(start, chunk[:half])
        yield from _within_limit(start + half, chunk[half:])
