"""Recognises the arguments of a batch whose rows C can read where they lie."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from .._native import DROPS_ZEROS, holds_numbers
from .._native.rows import Rows
from .arrow import ArrowColumn


class Matrix:
    """A two-dimensional array of bytes whose rows are each contiguous."""

    def __init__(self, view: memoryview) -> None:
        self._view = view
        self._taken = 0

    def __len__(self) -> int:
        return len(self._view)

    def __iter__(self) -> Iterator[memoryview]:
        return (self._view[row : row + 1] for row in range(len(self)))

    def take(self, count: int) -> Rows:
        """The next rows."""
        self._taken += count
        return Rows.of_matrix(self._view, self._taken - count, count)


def _as_matrix(items: Any) -> Matrix | None:
    try:
        view = memoryview(items)
    except (TypeError, ValueError):  # NumPy raises the second for its dates and long strings.
        return None
    if view.ndim == 2 and view.format == "B" and view.itemsize == 1 and view.nbytes:
        return Matrix(view) if view[:1].c_contiguous else None
    return None


def _is_a(items: object, library: str, *kinds: str) -> bool:
    """Nothing is of a library that has not been imported."""
    module = sys.modules.get(library)
    return any(isinstance(items, getattr(module, kind, ())) for kind in kinds)


def is_null(item: Any) -> bool:
    """None, or what iterating over a column of pandas' or Arrow's gives in its place."""
    if item is None or item is getattr(sys.modules.get("pandas"), "NA", None):
        return True
    return _is_a(item, "pyarrow", "Scalar") and not item.is_valid


def as_text(item: Any) -> str | None:
    """None unless the item is a string, of Python's or of Arrow's."""
    if isinstance(item, str):
        return item
    text: str | None = item.as_py() if _is_a(item, "pyarrow", "StringScalar") else None
    return text


def is_series(items: object) -> bool:
    return _is_a(items, "pandas", "Series") or _is_a(items, "polars", "Series")


def as_arrow_holds_it(cell: Any) -> Any:
    """A cell of a series, with text or a UUID as the bytes that Arrow has for it."""
    if isinstance(cell, str):
        return cell.encode()
    return cell.bytes if _is_a(cell, "uuid", "UUID") else cell


def _as_arrow(name: str, items: Any) -> ArrowColumn | None:
    """Only known exporters are asked: Polars gives a column of objects as their addresses."""
    if _is_a(items, "pyarrow", "Array", "ChunkedArray"):
        return ArrowColumn.over(name, items)
    if _is_a(items, "pandas", "Series"):
        is_arrow = _is_a(items.array, "pandas.arrays", "ArrowExtensionArray")
        return ArrowColumn.over(name, items.array.__arrow_array__()) if is_arrow else None
    if _is_a(items, "polars", "Series"):
        if _is_a(items.dtype, "polars", "BaseExtension"):
            items = items.ext.storage()
        is_known = _is_a(items.dtype, "polars", "Binary", "String", "Categorical", "Enum")
        if is_known and hasattr(items, "__arrow_c_stream__") and find_spec("pyarrow"):
            return ArrowColumn.over(name, items)
    return None


def recognise(name: str, items: Any) -> Any:
    """The fastest form of one argument. What is not recognised is iterated over."""
    if type(items) in (list, tuple):
        return items
    if (column := _as_arrow(name, items)) is not None:
        return column
    if (matrix := _as_matrix(items)) is not None:
        return matrix
    if getattr(getattr(items, "dtype", None), "kind", None) == "S" and items.ndim == 1:
        raise TypeError(f"{name} is an array of NumPy's dtype S, {DROPS_ZEROS}")
    if _is_a(items, "pandas", "Series"):  # Its rows are objects already. NaN and NA are null.
        return list(items.to_numpy(dtype=object, na_value=None))
    if isinstance(items, str | bytes | bytearray | memoryview) or not hasattr(items, "__iter__"):
        raise TypeError(f"{name} must be a list or other iterable, not {type(items).__name__}")
    if holds_numbers(items):
        raise TypeError(
            f"{name} must be a list or other iterable, not one buffer: "
            f"this {type(items).__name__} has one dimension, and its items are numbers"
        )
    return items
