"""Byte strings as C reads them where they lie: a start and a length for each row."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence

from .._core import ffi, lib
from .._lists import locate, locate_view_buffers
from .._types import Any, Buffer, CData

_BYTE_ARRAY = ffi.typeof("uint8_t[]")
_STARTS = ffi.typeof("const uint8_t *[]")
_LENGTHS = ffi.typeof("size_t[]")
_ROWS = ffi.typeof("dl_rows *")

FIXED: int = lib.DL_FIXED
OFFSETS_32: int = lib.DL_OFFSETS_32
OFFSETS_64: int = lib.DL_OFFSETS_64
VIEWS: int = lib.DL_VIEWS
NULL_INDEX = -(2**63)  # Among the indices into a dictionary.


class LongBuffer:
    """Stands for a buffer that is too long to copy, and that C is not shown.

    Its length is more than any call accepts, so that no call reads it.
    """

    def __init__(self, data: Buffer) -> None:
        self.data = data


class ArrowLayout:
    """The buffers of one Arrow array of binary values, in Arrow's order. None need be sound."""

    def __init__(
        self, layout: int, buffers: Sequence[Buffer | None], first: int, count: int, width: int
    ) -> None:
        self.owner = [ffi.from_buffer(_BYTE_ARRAY, each or b"") for each in buffers]
        table = ffi.new("dl_buffer[]", [(each, len(each)) for each in self.owner])
        self._describe(layout, table, first, count, width)

    def _describe(self, layout: int, table: CData, first: int, count: int, width: int) -> None:
        self._table = table
        self.pointer = ffi.new("dl_arrow_array *", (layout, table, len(table), first, count, width))


class ArrowViews(ArrowLayout):
    """A pyarrow array of views. Each slice lists all its parent's buffers, so none is wrapped."""

    def __init__(self, array: Any) -> None:
        array.validate()  # An export gives no sizes for the bitmap and the views.
        self.owner = array
        table = ffi.from_buffer("dl_buffer[]", locate_view_buffers(array.__arrow_c_array__()[1]))
        self._describe(VIEWS, table, array.offset, len(array), 0)


class Rows:
    """Keeps alive all that its rows point to. A row is null until it is filled."""

    __slots__ = ("_filled", "_lengths", "_long_buffers", "_owners", "_starts", "count", "pointer")

    def __init__(self, count: int) -> None:
        self.count = count
        self._starts, self._lengths = ffi.new(_STARTS, count), ffi.new(_LENGTHS, count)
        self.pointer = ffi.new(_ROWS, (self._starts, self._lengths))
        self._filled = 0
        self._owners: list[object] = []
        self._long_buffers: dict[int, Buffer] = {}

    @classmethod
    def of_bytes(cls, items: Iterable[object]) -> Rows:
        """An item that is not exactly a `bytes` gives a null row."""
        held = tuple(items)
        rows = cls(len(held))
        rows._owners.append(held)
        locate(held, ffi.buffer(rows._starts), ffi.buffer(rows._lengths))
        return rows

    @classmethod
    def of_items(cls, items: Sequence[bytes | LongBuffer | None]) -> Rows:
        rows = cls.of_bytes(b"" if isinstance(item, LongBuffer) else item for item in items)
        for row, item in enumerate(items):
            if isinstance(item, LongBuffer):
                rows._lengths[row], rows._long_buffers[row] = sys.maxsize, item.data
        return rows

    @classmethod
    def of_matrix(cls, matrix: memoryview, first: int, count: int) -> Rows:
        """Some rows of a two-dimensional buffer of bytes, each of which is contiguous."""
        part: Any = matrix[first : first + count]
        rows = cls(len(part))
        rows._owners.append(part)
        start = ffi.from_buffer(_BYTE_ARRAY, part[:1])
        lib.dl_rows_strided(rows.pointer, start, part.strides[0], len(start), rows.count)
        return rows

    def append_values(self, values: ArrowLayout, first: int, count: int) -> int:
        """Fills the next rows, and returns how many came before one outside its buffers."""
        return self._append(values, ffi.NULL, first, count)

    def append_entries(self, dictionary: ArrowLayout, indices: Buffer) -> int:
        """The same, for the values at some 64-bit indices."""
        chosen = ffi.from_buffer(_BYTE_ARRAY, indices)
        return self._append(dictionary, chosen, 0, len(chosen) // 8)

    def _append(self, values: ArrowLayout, indices: CData, first: int, count: int) -> int:
        self._owners.append(values.owner)
        rest = self.part(self._filled, self._filled + count)
        sound: int = lib.dl_rows_from_arrow(rest, values.pointer, indices, first, count)
        self._filled += sound
        return sound

    def first_unlike(self, shortest: int = 0, longest: int = sys.maxsize) -> int | None:
        """The first row that is null, or whose length is outside these bounds."""
        row: int = lib.dl_rows_first_unlike(self.pointer, self.count, shortest, longest)
        return row if row < self.count else None

    def lengths(self, start: int, stop: int) -> list[int]:
        lengths: list[int] = ffi.unpack(self._lengths[start:stop], stop - start)
        return lengths

    def part(self, start: int, stop: int) -> CData:
        """A `dl_rows` that is good while this object lives."""
        return ffi.new(_ROWS, (self._starts[start:stop], self._lengths[start:stop]))

    def __iter__(self) -> Iterator[Buffer | None]:
        return (self[row] if start else None for row, start in enumerate(self._starts))

    def __getitem__(self, row: int) -> Buffer:
        """The bytes of a row that is not null, which are good while this object lives."""
        if row not in self._long_buffers:
            data: Buffer = ffi.buffer(self._starts[row], self._lengths[row])
            return data
        return self._long_buffers[row]
