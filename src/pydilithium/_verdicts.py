"""The result of `verify_each`. Pickles name this module."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ._types import typing

# Arrow's and Polars' `filter` take no foreign mask. Their errors show its class and its repr.
_AS_A_MASK = "to filter, use numpy.asarray(verdicts)"


class _ShowsHowToFilter(type):
    def __str__(cls) -> str:
        return f"{cls!r} ({_AS_A_MASK})"


class Verdicts(metaclass=_ShowsHowToFilter):
    """A sequence that is `True` for each row of a batch whose signature is valid.

    `verify_each` makes one. It takes a byte a row, and pickles. `bool(verdicts)` is a `TypeError`,
    so that `if verify_each(...)` cannot pass by accident.

    `numpy.asarray(verdicts)` is a read-only mask of the valid rows, made without a copy, and
    `~verdicts` is a NumPy mask of those that failed. Arrow's and Polars' `filter` take either.
    NumPy and pandas also take `data[verdicts]`. With the `arrow` extra, `pyarrow.array(verdicts)`
    and `polars.Series(verdicts)` give a column.
    """

    __slots__ = ("_valid",)
    _valid: bytes | bytearray  # Ones and zeros.

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use verify_each to make Verdicts")

    @property
    def failed(self) -> list[int]:
        """The numbers of the rows that are not valid, as a sorted list."""
        rows, row = [], -1
        while (row := self._valid.find(0, row + 1)) >= 0:
            rows.append(row)
        return rows

    def __len__(self) -> int:
        return len(self._valid)

    def __getitem__(self, row: int) -> bool:
        if not hasattr(row, "__index__"):
            raise TypeError(f"a row must be an integer, not {type(row).__name__}")
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no row {row} among {len(self)}")
        return bool(self._valid[row])

    def __iter__(self) -> Iterator[bool]:
        return map(bool, self._valid)

    def __bool__(self) -> typing.NoReturn:
        raise TypeError("Verdicts has no truth value; look at its `failed`, or use verify_many")

    def __invert__(self) -> typing.Any:
        """Marks the rows that failed. This needs NumPy.

        Returns:
            A NumPy array of `bool`, which every table library takes as a mask.
        """
        return ~self.__array__()

    def __call__(self, table: object) -> typing.Any:
        """pandas calls an index that is callable. It would take any other sequence for labels."""
        return self.__array__()

    def __array__(self, dtype: typing.Any = None, copy: bool | None = None) -> typing.Any:
        """A read-only mask over this object's own memory, unless a copy is asked for."""
        import numpy

        mask = numpy.frombuffer(memoryview(self._valid).toreadonly(), bool)
        return numpy.asarray(mask, dtype) if copy is None else numpy.array(mask, dtype, copy=copy)

    def __arrow_c_array__(self, requested_schema: object = None) -> typing.Any:
        """Arrow packs a mask into bits, so this is a copy of an eighth of the size."""
        import pyarrow

        buffers = [None, pyarrow.py_buffer(self._valid)]
        mask = pyarrow.Array.from_buffers(pyarrow.uint8(), len(self), buffers).cast(pyarrow.bool_())
        return mask.__arrow_c_array__(requested_schema)

    def __reduce__(self) -> tuple[Callable[[bytes], Verdicts], tuple[bytes]]:
        return from_mask, (bytes(self._valid),)

    def __str__(self) -> str:
        return f"<Verdicts: {self._valid.count(0)} of {len(self)} failed>"

    def __repr__(self) -> str:
        return f"{str(self)[:-1]}; {_AS_A_MASK}>"


def from_mask(valid: bytes | bytearray) -> Verdicts:
    """Takes over a one or a zero for each row."""
    verdicts = object.__new__(Verdicts)
    verdicts._valid = valid
    return verdicts
