"""Cuts a batch into chunks of bounded size and time, and spreads them over threads."""

from __future__ import annotations

from ._buffers import byte_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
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
        self._threads = int(threads)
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

    def _run_together(self, drain: Callable[[], None], helpers: int) -> None:
        from concurrent.futures import ThreadPoolExecutor

        def drain_or_stop_all() -> None:
            try:
                drain()
            except _Stopped:
                pass
            except BaseException:
                self._stopping = True
                raise

        with ThreadPoolExecutor(helpers, "pydilithium") as pool:
            try:
                futures = [pool.submit(drain_or_stop_all) for _ in range(helpers)]
                drain_or_stop_all()
                for future in futures:
                    future.result()
            finally:
                self._stopping = True


def _within_limit(start: int, chunk: Sequence[bytes]) -> Iterator[tuple[int, Sequence[bytes]]]:
    if len(chunk) == 1 or sum(map(len, chunk)) <= MAX_CHUNK_BYTES:
        yield start, chunk
    else:
        half = len(chunk) // 2
        yield from _within_limit(start, chunk[:half])
        yield from _within_limit(start + half, chunk[half:])
