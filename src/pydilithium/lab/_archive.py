"""Reading chosen arrays of an .npz file, in memory that its size bounds."""

from __future__ import annotations

import math
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tokenize import TokenError
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Arrays: TypeAlias = dict[str, NDArray[Any]]

# A sample inflates about threefold, and a summary is small. Deflate itself allows 1,032-fold.
_MAX_INFLATION = 100
_ALWAYS_ALLOWED = 2**22

# What zipfile and NumPy raise on a damaged archive.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, OverflowError),
    *(SyntaxError, TokenError, TypeError, ValueError),
)


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ValueError(f"it is not an intact .npz archive of plain arrays ({error})") from None


class Archive:
    """Members that nobody asks for are never inflated. The caller closes the stream."""

    def __init__(self, stream: IO[bytes]) -> None:
        with _naming_damage():
            stream.seek(0, os.SEEK_END)
            self._size = stream.tell()
            if not self._size:  # zipfile would read an endless device to its end.
                raise ValueError("it is empty, or not a regular file")
            self._zip = zipfile.ZipFile(stream)

    def read(self, names: Iterable[str], limit: int | None = None) -> Arrays:
        """Those of the arrays that are there. Together they may take `limit` bytes."""
        present = {member.filename: member for member in self._zip.infolist()}
        members = {name: present[f"{name}.npy"] for name in names if f"{name}.npy" in present}
        limit = limit or max(_ALWAYS_ALLOWED, _MAX_INFLATION * self._size)
        if (declared := sum(member.file_size for member in members.values())) > limit:
            raise ValueError(
                f"its {', '.join(members)} would take {declared:,} bytes, and the limit for this "
                f"file is {limit:,}"
            )
        with _naming_damage():
            return {name: self._array(member) for name, member in members.items()}

    def _array(self, member: zipfile.ZipInfo) -> NDArray[Any]:
        # Only with these does zipfile stop at the declared size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{member.filename} is compressed by a method other than deflate")
        with self._zip.open(member) as stream:
            shape, dtype = _declaration(stream)
            stored = member.file_size - stream.tell()
            if dtype.hasobject or not dtype.itemsize:
                raise ValueError(f"{member.filename} has the type {dtype}")
            if math.prod(shape) * dtype.itemsize != stored:
                raise ValueError(f"{member.filename} has {stored} bytes for the shape {shape}")
            stream.seek(0)
            return np.lib.format.read_array(stream, allow_pickle=False)


def _declaration(stream: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    """The shape and type of an .npy file, which NumPy would allocate unchecked."""
    npy = np.lib.format
    read = (
        npy.read_array_header_1_0 if npy.read_magic(stream)[0] == 1 else npy.read_array_header_2_0
    )
    try:
        shape, _, dtype = read(stream)
    except MemoryError:  # Python's parser raises this at its depth limit.
        raise ValueError("an array's header is nested too deeply") from None
    return shape, dtype
