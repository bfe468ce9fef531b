"""Arrow's binary and text columns, read in place. pyarrow is imported once a caller passes one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._native.rows import FIXED, NULL_INDEX, OFFSETS_32, OFFSETS_64, ArrowLayout, ArrowViews, Rows

# By Arrow's names for the types.
_OFFSETS = {
    "binary": OFFSETS_32,
    "string": OFFSETS_32,
    "large_binary": OFFSETS_64,
    "large_string": OFFSETS_64,
}
_VIEWS = "binary_view", "string_view"
_TEXT = "string", "large_string", "string_view"
_ROWS_FOUND_AT_ONCE = 1024  # When a column is iterated over.


def _value_type(kind: Any) -> Any:
    """The type of the values that `_unwrap` gives."""
    import pyarrow as pa

    if isinstance(kind, pa.BaseExtensionType):
        return _value_type(kind.storage_type)
    if isinstance(kind, pa.DictionaryType | pa.RunEndEncodedType):
        return _value_type(kind.value_type)
    return kind


def _unwrap(array: Any) -> tuple[Any, Any]:
    """A plain array, and each row's index in it. The indices are None if the rows are its own."""
    import pyarrow as pa

    if isinstance(array, pa.ExtensionArray):
        return _unwrap(array.storage)
    if isinstance(array, pa.DictionaryArray):
        entries, indices = array.dictionary, array.indices
    elif isinstance(array, pa.RunEndEncodedArray):
        entries, indices = array.values, _run_indices(array)
    else:
        return array, None
    values, inner_indices = _unwrap(entries)
    return values, indices if inner_indices is None else inner_indices.take(indices)


def _run_indices(array: Any) -> Any:
    """The run that each row belongs to. Only the runs that this slice touches are read."""
    import pyarrow as pa
    from pyarrow.compute import run_end_decode

    array.validate()
    first = array.find_physical_offset()
    ends = array.run_ends.slice(first, array.find_physical_length())
    numbers = pa.array(range(first, first + len(ends)), ends.type)
    runs = pa.RunEndEncodedArray.from_arrays(ends, numbers)
    return run_end_decode(runs.slice(array.offset, len(array)))


def _layout_of(values: Any) -> ArrowLayout:
    if (name := str(values.type)) in _VIEWS:
        return ArrowViews(values)
    layout, width = (_OFFSETS[name], 0) if name in _OFFSETS else (FIXED, values.type.byte_width)
    return ArrowLayout(layout, values.buffers(), values.offset, len(values), width)


class _Chunk:
    """One array, read from its start."""

    def __init__(self, array: Any) -> None:
        values, self._indices = _unwrap(array)
        self._values = _layout_of(values)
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
    """A chunked array of binary values or text, in any of Arrow's encodings. It is read once."""

    def __init__(self, name: str, column: Any, is_text: bool) -> None:
        self._name, self._length, self._taken = name, len(column), 0
        self._chunks = (_Chunk(array) for array in column.iterchunks() if len(array))
        self._chunk: _Chunk | None = None
        self.is_text = is_text

    @classmethod
    def over(cls, name: str, items: Any) -> ArrowColumn | None:
        """None if the values are of another type."""
        import pyarrow as pa

        column = items if isinstance(items, pa.ChunkedArray) else pa.chunked_array(items)
        kind = _value_type(column.type)
        if str(kind) in (*_OFFSETS, *_VIEWS) or pa.types.is_fixed_size_binary(kind):
            return cls(name, column, str(kind) in _TEXT)
        return None

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[bytes | str | None]:
        """Copies of the rows, for a column that must be decoded."""
        while count := min(self._length - self._taken, _ROWS_FOUND_AT_ONCE):
            for row in self.take(count):
                if row is None:
                    yield None
                else:
                    yield str(row, "utf-8", "replace") if self.is_text else bytes(row)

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
