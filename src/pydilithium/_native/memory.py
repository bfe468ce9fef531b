"""Memory for C: plain, secret, and the workspaces of calls."""

from __future__ import annotations

import os

from .._core import ffi, lib
from .._types import CData, typing
from ..errors import Error

_BYTE_ARRAY = ffi.typeof("uint8_t[]")
_allocate_plain = ffi.new_allocator(should_clear_after_alloc=False)
_allocate_secret, _free_secret, _with_destructor = (
    lib.dl_secret_allocate,
    lib.dl_secret_free,
    ffi.gc,
)


def allocate(size: int) -> CData:
    """Memory that C fills before anything reads it."""
    return _allocate_plain(_BYTE_ARRAY, size)


def random_bytes(size: int) -> bytes:
    data = os.urandom(size)
    if len(data) != size:
        raise Error(f"the random source, os.urandom, gave {len(data)} bytes instead of {size}")
    return data


class Secret:
    """Owns memory that C wipes and frees when the last reference to it goes.

    What `lend` returns is passed straight to a call, and never gets a name. Frames, and so
    tracebacks, then refer to the owner alone, and `close` leaves the memory to the calls that are
    still running.
    """

    __slots__ = ("_memory",)
    _memory: CData
    _holder = "private key"

    @property
    def closed(self) -> bool:
        return self._memory is None

    def lend(self) -> CData:
        return self._memory or self._refuse()

    def require_open(self) -> None:
        self.lend()

    def share(self) -> Secret:
        """A second owner, which keeps the memory when this one is closed."""
        twin = type(self)()
        twin._memory = self.lend()
        return twin

    def close(self) -> None:
        self._memory = None

    def _refuse(self) -> typing.NoReturn:
        raise ValueError(f"this {self._holder} is closed")

    def __enter__(self) -> Secret:
        return self

    def __exit__(self, *exception: object) -> None:
        self._memory = None


def secret_memory(size: int) -> CData:
    """For a `Secret` to own. C fills it before anything reads it, and it does not know its size."""
    memory = _allocate_secret(size)
    if not memory:
        raise MemoryError
    return _with_destructor(memory, _free_secret)


def new_secret(size: int) -> Secret:
    secret = Secret()
    secret._memory = secret_memory(size)
    return secret


class Workspace:
    """C's scratch memory for one call at a time, and a buffer for that call's public output."""

    __slots__ = ("memory", "output", "output_view")

    def __init__(self, size: int, output_size: int) -> None:
        self.memory = ffi.new(_BYTE_ARRAY, size)
        self.output = allocate(output_size)
        self.output_view = ffi.buffer(self.output)


class Pool(list[Workspace]):
    """Idle workspaces: as many as there have been calls at once. `append` gives one back."""

    __slots__ = ("_sizes",)

    def __init__(self, size: int, output_size: int = 0) -> None:
        self._sizes = size, output_size

    def take(self) -> Workspace:
        try:
            return self.pop()
        except IndexError:
            return Workspace(*self._sizes)
