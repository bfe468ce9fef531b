"""A batch's arguments, read a window at a time, as a loop of single calls would see them.

Advancing an iterator runs a caller's code, which may refill a buffer that it gave before, or one
that another argument holds. So if any argument is an iterator, all advance together, and what could
change is copied as soon as its row is complete.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat, zip_longest
from operator import countOf, length_hint
from types import NoneType
from typing import Any, NamedTuple

from .._handles import HoldsVerifyingKey, verifying_key
from .._native.rows import LongBuffer, Rows
from .arrow import ArrowColumn
from .cells import MAY_BE_ENCODED, Cells, null_refused
from .columns import Matrix, is_series, recognise
from .encodings import Encoding, needs_encoding

_AT_REST = list, tuple, ArrowColumn, Matrix  # Reading these runs none of the caller's code.
_ENDED = object()
_OBJECT_BYTES = 64  # What holding an item costs, beside its own bytes.


class Window(NamedTuple):
    start: int
    size: int
    columns: dict[str, Any]
    """Each is Rows, except that `keys` is a list unless all its items are raw."""
    alone: bool
    """Whether it must be finished before the next is read."""


class Reader:
    """Gives windows of at most `max_rows` rows, that hold about `max_bytes` of copies at most.

    A null is a TypeError if `strict` is set. A column that is decoded is copied, as an iterator is.
    """

    def __init__(
        self,
        max_rows: int,
        max_bytes: int,
        strict: bool,
        encoding: Encoding | None = None,
        **given: Iterable[Any],
    ) -> None:
        self._max_rows, self._max_bytes, self._strict = max_rows, max_bytes, strict
        self._encoding = encoding
        self._cells = Cells(strict, encoding, [name for name in given if is_series(given[name])])
        columns: dict[str, Any] = {name: recognise(name, items) for name, items in given.items()}
        for name in MAY_BE_ENCODED:
            if type(column := columns.get(name)) is ArrowColumn and column.is_text and not encoding:
                raise needs_encoding(f"the column of {name}")
        # Another iterable's length is a hint at best: tqdm's is what its caller guessed.
        lengths = {name: len(items) for name, items in columns.items() if type(items) in _AT_REST}
        if len(set(lengths.values())) > 1:
            counts = ", ".join(f"{length} {name}" for name, length in lengths.items())
            raise ValueError(f"the lists must be equally long, but there are {counts}")
        self._length = next(iter(lengths.values()), 0)
        self._columns, self._start = columns, 0

        has_iterator = len(lengths) < len(columns)
        # By Arrow's rules, its columns never change.
        in_place = (ArrowColumn,) if has_iterator else (ArrowColumn, Matrix)
        self._in_place = [
            name
            for name, items in columns.items()
            if type(items) in in_place and not (encoding and name in MAY_BE_ENCODED)
        ]
        self._stream: Iterator[tuple[Any, ...]] | None = None
        if has_iterator or encoding:
            stand_ins = (
                repeat(b"", len(items)) if name in self._in_place else items
                for name, items in columns.items()
            )
            self._stream = zip_longest(*stand_ins, fillvalue=_ENDED)

    def expected_rows(self) -> int | None:
        return self._length or max(map(length_hint, self._columns.values())) or None

    def read(self) -> Window | None:
        """None at the end. As an iterator, this would take a stray StopIteration for the end."""
        if self._stream is None:
            size, taken, alone = self._from_lists()
        else:
            size, taken, alone = self._freeze(self._stream, list(self._columns))
        if not size:
            return None
        for name in self._in_place:
            rows = taken[name] = self._columns[name].take(size)
            if self._strict and (row := rows.first_unlike()) is not None:
                raise null_refused(name, self._start + row)
        self._start += size
        return Window(self._start - size, size, taken, alone)

    def _from_lists(self) -> tuple[int, dict[str, Any], bool]:
        size = min(self._max_rows, self._length - self._start)
        if not size:
            return 0, {}, False
        lists = {}
        for name, items in self._columns.items():
            if name not in self._in_place:
                lists[name] = items[self._start : self._start + size]
                if len(lists[name]) != size:
                    raise RuntimeError(f"{name} changed size during the batch")
        kinds = {name: _kinds(items) for name, items in lists.items()}
        if all(self._is_frozen(name, kind) for name in lists for kind in kinds[name]):
            return size, {name: _for_c(name, lists[name], kinds[name]) for name in lists}, False
        return self._freeze(zip(*lists.values(), strict=True), list(lists))

    def _is_frozen(self, name: str, kind: type) -> bool:
        """Whether items of this kind are right, and cannot change."""
        if kind is NoneType:
            return not self._strict
        return kind is bytes or (name == "keys" and issubclass(kind, HoldsVerifyingKey))

    def _freeze(
        self, rows: Iterator[tuple[Any, ...]], names: list[str]
    ) -> tuple[int, dict[str, Any], bool]:
        """Takes rows until the window is full, and makes each item one that cannot change."""
        flat: list[Any] = []
        keys_met: set[int] = set()
        bytes_left, width, alone = self._max_bytes, len(names), False
        for row in islice(rows, self._max_rows):
            for item in row:
                if type(item) is bytes and not self._encoding:
                    bytes_left -= len(item)
                elif id(item) not in keys_met or names[len(flat) % width] != "keys":
                    index, column = divmod(len(flat), width)
                    if item is _ENDED:
                        raise _ended(names[column], self._start + index)
                    item = self._cells.freeze(item, names[column], self._start + index)
                    if type(item) is bytes:
                        bytes_left -= len(item)
                    elif isinstance(item, HoldsVerifyingKey):
                        keys_met.add(id(item))
                        bytes_left -= _footprint(item)
                    elif isinstance(item, LongBuffer) and self._stream is not None:
                        bytes_left, alone = 0, True
                flat.append(item)
            bytes_left -= width * _OBJECT_BYTES
            if bytes_left <= 0:
                break
        lists = {name: flat[i::width] for i, name in enumerate(names) if name not in self._in_place}
        taken = {name: _for_c(name, items, _kinds(items)) for name, items in lists.items()}
        return len(flat) // width, taken, alone or bytes_left < -self._max_bytes


def read_short(items: Any, max_rows: int) -> Rows | None:
    """A short list of `bytes`, whole. For these a Reader would take longer than several rows."""
    if type(items) not in (list, tuple) or not 0 < len(items) <= max_rows:
        return None
    rows = Rows.of_bytes(items)
    return rows if rows.first_unlike() is None else None


def _kinds(items: Sequence[Any]) -> set[type]:
    return {bytes} if countOf(map(type, items), bytes) == len(items) else set(map(type, items))


def _for_c(name: str, frozen: Sequence[Any], kinds: set[type]) -> Rows | Sequence[Any]:
    if kinds == {bytes}:
        return Rows.of_bytes(frozen)
    return frozen if name == "keys" else Rows.of_items(frozen)


def _ended(name: str, row: int) -> ValueError:
    return ValueError(f"the lists must be equally long, but {name} ended after {row}")


def _footprint(item: HoldsVerifyingKey) -> int:
    key = verifying_key(item)
    return len(key.encoded) + (key.suite.public_expansion_size if key.expansion else 0)
