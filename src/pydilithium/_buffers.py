"""Callers' byte arguments, and memory for secrets."""

from __future__ import annotations

from ._core import ffi, lib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from typing_extensions import Buffer

    CData: TypeAlias = Any

_BYTE_ARRAY = ffi.typeof("uint8_t[]")

# Memory that C fills before anything reads it.
_allocate_uncleared = ffi.new_allocator(should_clear_after_alloc=False)


def byte_view(data: Buffer, what: str) -> memoryview:
    """The bytes of any buffer, flat and in order. Its owner cannot resize it while this lives."""
    if isinstance(data, str):  # NumPy's strings would pass for buffers.
        raise TypeError(f"{what} must be bytes-like, not str; encode it first")
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError(f"{what} must be bytes-like, not {type(data).__name__}") from None
    if view.format[-1] in "Ouw":
        raise TypeError(f"{what} must be bytes-like, not an array of text or of objects")
    return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())


def copy_bytes(data: Buffer, what: str) -> bytes:
    return data if type(data) is bytes else byte_view(data, what).tobytes()


def exact_bytes(data: Buffer, size: int, what: str, error: type[Exception] = ValueError) -> bytes:
    copy = copy_bytes(data, what)
    if len(copy) != size:
        raise error(f"{what} must be {size} bytes, not {len(copy)}")
    return copy


def borrow(data: Buffer, what: str) -> CData:
    """A C array over a buffer, without a copy."""
    return ffi.from_buffer(_BYTE_ARRAY, byte_view(data, what))


def allocate(size: int) -> CData:
    return _allocate_uncleared(_BYTE_ARRAY, size)


def _wipe(memory: CData, wipe: Any = lib.dl_wipe) -> None:
    # The function is bound early, because this may run while the interpreter shuts down.
    wipe(memory, len(memory))


def allocate_secret(size: int) -> CData:
    """Memory that is wiped when the last reference to it goes. It does not know its length."""
    return ffi.gc(_allocate_uncleared(_BYTE_ARRAY, size), _wipe)


def release_locals(error: BaseException) -> None:
    """Lets go of the secrets and borrowed buffers in this package's frames of a traceback.

    A REPL or a notebook keeps the last traceback, which would stop them from being wiped.
    """
    link = error.__traceback__
    while link := link and link.tb_next:  # The first frame is the caller's, and still runs.
        if link.tb_frame.f_globals.get("__package__") == __package__:
            link.tb_frame.clear()
