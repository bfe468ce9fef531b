"""Arrow's binary columns, read in place. pyarrow is imported once a caller has passed one."""

from __future__ import annotations

from typing import Any

from .._native.rows import FIXED, NULL_INDEX, OFFSETS_32, OFFSETS_64, VIEWS, ArrowLayout, Rows


def _layout_of(kind: Any, *, text: bool) -> int | None:
    import pyarrow as pa

    layouts = {pa.binary(): OFFSETS_32, pa.large_binary(): OFFSETS_64, pa.binary_view(): VIEWS}
    if text:
        layouts |= {pa.string(): OFFSETS_32, pa.large_string(): OFFSETS_64, pa.string_view(): VIEWS}
    if pa.types.is_fixed_size_binary(kind):
        return FIXED
    return next((layout for known, layout in layouts.items() if known.equals(kind)), None)


class _Chunk:
    """One array of values, or of indices into a dictionary of them, read from its start."""

    def __init__(self, array: Any, layout: int) -> None:
        values = getattr(array, "dictionary", array)
        width = values.type.byte_width if layout == FIXED else 0
        self._values = ArrowLayout(layout, values.buffers(), values.offset, len(values), width)
        self._indices = None if values is array else array.indices
        self._taken, self.left = 0, len(array)

    def append_to(self, rows: Rows, count: int) -> int:
        """Returns how many rows were sound."""
        first = self._taken
        self._taken, self.left = first + count, self.left - count
        if self._indices is None:
            return rows.append_values(self._values, first, count)
        wide = self._indices.slice(first, count).cast("int64", safe=False).fill_null(NULL_INDEX)
        return rows.append_entries(
            self._values, wide.buffers()[1].slice(8 * wide.offset, 8 * count)
        )


class ArrowColumn:
    """A chunked array of binary values, which may be dictionary-encoded."""

    def __init__(self, name: str, column: Any, layout: int) -> None:
        self._name, self._length, self._taken = name, len(column), 0
        self._chunks = (_Chunk(array, layout) for array in column.iterchunks() if len(array))
        self._chunk: _Chunk | None = None

    @classmethod
    def over(cls, name: str, items: Any, *, text: bool) -> ArrowColumn | None:
        """None if the values are of another type."""
        import pyarrow as pa

        column = items if isinstance(items, pa.ChunkedArray) else pa.chunked_array(items)
        kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
        layout = _layout_of(kind, text=text)
        return None if layout is None else cls(name, column, layout)

    def __len__(self) -> int:
        return self._length

    def take(self, count: int) -> Rows:
        """The next rows."""
        rows, end = Rows(count), self._taken + count
        while self._taken < end:
            if self._chunk is None or not self._chunk.left:
                self._chunk = next(self._chunks)
            wanted = min(end - self._taken, self._chunk.left)
            sound = self._chunk.append_to(rows, wanted)
            self._taken += sound
            if sound < wanted:
                raise ValueError(
                    f"{self._name}[{self._taken}] lies outside its Arrow array, which is corrupt"
                )
        return rows
