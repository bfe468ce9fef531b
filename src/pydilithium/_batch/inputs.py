"""A batch's iterables, read so that it sees what a loop of single calls over them would see."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import zip_longest

from .._native import byte_view, copy_bytes, holds_numbers
from .._types import Any, Buffer

# A chunk's messages are joined for C, so this bounds both memory and the wait for Ctrl-C.
MAX_CHUNK_BYTES = 2**22

_ENDED = object()


def columns(**iterables: Iterable[Any]) -> list[Sequence[Any]]:
    """The iterables as sequences of one length. All but `keys` are of buffers.

    Advancing an iterator runs a caller's code, which may refill a buffer that it gave before. So
    unless all are plain lists and tuples, they advance together, and each row is copied at once.
    """
    for name, items in iterables.items():
        _require_container(name, items)
    lengths = {name: len(items) for name, items in iterables.items() if isinstance(items, Sized)}
    if len(set(lengths.values())) > 1:
        counts = ", ".join(f"{length} {name}" for name, length in lengths.items())
        raise ValueError(f"the lists must be equally long, but there are {counts}")
    given: list[Any] = list(iterables.values())
    if all(type(items) in (list, tuple) for items in given):
        return given
    copies: list[Any] = [[] for _ in given]
    for index, row in enumerate(zip_longest(*given, fillvalue=_ENDED)):
        for name, item, copy in zip(iterables, row, copies, strict=True):
            if item is _ENDED:
                raise ValueError(f"the lists must be equally long, but {name} ended after {index}")
            unchanging = type(item) is bytes or name == "keys"
            copy.append(item if unchanging else copy_bytes(item, f"{name}[{index}]"))
    return copies


def _require_container(name: str, items: object) -> None:
    if isinstance(items, str | bytes | bytearray | memoryview) or not hasattr(items, "__iter__"):
        raise TypeError(f"{name} must be a list or other iterable, not {type(items).__name__}")
    if holds_numbers(items):
        raise TypeError(
            f"{name} must be a list or other iterable, not one buffer: "
            f"this {type(items).__name__} has one dimension, and its items are numbers"
        )


def cut(items: Sequence[Any], start: int, stop: int, what: str) -> Sequence[Any]:
    chunk = items[start:stop]
    if len(chunk) != stop - start:
        raise RuntimeError(f"{what} changed size during the batch")
    return chunk


def cut_bytes(items: Sequence[Buffer], start: int, stop: int, what: str) -> Sequence[bytes]:
    chunk = cut(items, start, stop, what)
    if set(map(type, chunk)) == {bytes}:
        return chunk
    return [copy_bytes(item, f"{what}[{i}]") for i, item in enumerate(chunk, start)]


class LongMessage:
    """A message that is too long to copy, so that it is hashed where it lies."""

    def __init__(self, data: Buffer) -> None:
        self.data = data

    def __len__(self) -> int:
        """As a chunk, it is one message."""
        return 1


def message_chunks(
    messages: Sequence[Buffer], start: int, stop: int
) -> Iterator[tuple[int, Sequence[bytes] | LongMessage]]:
    """Runs of messages within MAX_CHUNK_BYTES, and the longer messages, each after its position."""
    chunk = cut(messages, start, stop, "messages")
    if set(map(type, chunk)) == {bytes} and sum(map(len, chunk)) <= MAX_CHUNK_BYTES:
        yield start, chunk
        return
    run: list[bytes] = []
    total = 0
    for index, message in enumerate(chunk, start):
        with byte_view(message, f"messages[{index}]") as view:
            total += len(view)
            short = None
            if len(view) <= MAX_CHUNK_BYTES:
                short = message if type(message) is bytes else view.tobytes()
        if run and total > MAX_CHUNK_BYTES:
            yield index - len(run), run
            run = []
        if short is None:
            yield index, LongMessage(message)
        else:
            run.append(short)
        if len(run) <= 1:
            total = sum(map(len, run))
    if run:
        yield stop - len(run), run
