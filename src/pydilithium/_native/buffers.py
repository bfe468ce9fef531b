"""Callers' byte arguments.

A view keeps its owner from being resized, and a traceback keeps every local alive. So a view is
either released by a `with` or a `finally`, or never gets a name.
"""

from __future__ import annotations

import sys

from .._core import ffi
from .._types import Any, Buffer, CData

_BYTE_ARRAY = ffi.typeof("uint8_t[]")
# In a buffer's format: objects, void and string pointers, typed pointers, and functions.
_REFERENCE_CODES = frozenset("OPzZ&X")
_NUMBER_CODES = "?cbBhHiIlLqQnNefdg"
_COMPLEX_CODES = "Zf", "Zd", "Zg"

DROPS_ZEROS = (
    "which drops trailing zero bytes; if every item has the array's full width, use "
    "numpy.asarray(array)[:, None].view('uint8'), and otherwise keep the items in a list of bytes"
)


def _format_holds_references(layout: str) -> bool:
    codes = " ".join(layout.split(":")[::2])  # Fields' names stand between colons.
    for code in _COMPLEX_CODES:
        codes = codes.replace(code, "")
    return not _REFERENCE_CODES.isdisjoint(codes)


def _ctype_holds_references(kind: Any, ctypes: Any) -> bool:
    """ctypes leaves unions, packed structures and inherited fields out of its formats."""
    if issubclass(kind, ctypes.Array):
        return _ctype_holds_references(kind._type_, ctypes)
    if issubclass(kind, ctypes.Structure | ctypes.Union):
        fields = (field for base in kind.__mro__ for field in vars(base).get("_fields_", ()))
        return any(_ctype_holds_references(field[1], ctypes) for field in fields)
    return _format_holds_references(memoryview(kind()).format)


def _is_cut_from_objects(records: Any) -> bool:
    """A NumPy view of some fields keeps the others, which its format calls padding."""
    while hasattr(records, "dtype"):
        if records.dtype.hasobject:
            return True
        records = records.base
    return False


def _holds_references(view: memoryview) -> bool:
    if view.format != "B" and _format_holds_references(view.format):
        return True
    if view.format.startswith("T{") and _is_cut_from_objects(view.obj):
        return True
    if type(view.obj) in (bytes, bytearray) or not (ctypes := sys.modules.get("ctypes")):
        return False
    is_composite = isinstance(view.obj, ctypes.Array | ctypes.Structure | ctypes.Union)
    return is_composite and _ctype_holds_references(type(view.obj), ctypes)


def byte_view(data: Buffer, what: str) -> memoryview:
    """The bytes of any buffer, flat and in order."""
    if isinstance(data, str):  # NumPy's strings would pass for buffers.
        raise TypeError(f"{what} must be bytes-like, not str; encode it first")
    if isinstance(data, bytes) and hasattr(data, "dtype"):
        raise TypeError(f"{what} is an item of a NumPy array of dtype S, {DROPS_ZEROS}")
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError(f"{what} must be bytes-like, not {type(data).__name__}") from None
    with view:
        if view.format[-1] in "uw" or _holds_references(view):
            raise TypeError(
                f"{what} must be bytes-like, not an array of text or of objects or pointers"
            )
        return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())


def holds_numbers(data: Any) -> bool:
    """Whether this is a buffer of one dimension whose items are single numbers or characters."""
    try:
        with memoryview(data) as view:
            return view.ndim <= 1 and view.format[-1] in _NUMBER_CODES
    except (TypeError, ValueError):  # NumPy raises the second for its dates and long strings.
        return False


def copy_bytes(data: Buffer, what: str) -> bytes:
    return data if type(data) is bytes else byte_view(data, what).tobytes()


def exact_bytes(data: Buffer, size: int, what: str, error: type[Exception] = ValueError) -> bytes:
    with byte_view(data, what) as view:
        if len(view) != size:
            raise error(f"{what} must be {size} bytes, not {len(view)}")
        return view.tobytes()


def borrow(data: Buffer, what: str) -> CData:
    """A C array over a buffer, without a copy, for C to read until it is released."""
    return ffi.from_buffer(_BYTE_ARRAY, byte_view(data, what))
