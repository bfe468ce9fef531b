"""A stock of commitments in C memory, and what keeps a forked child from using its parent's."""

from __future__ import annotations

import os
from weakref import WeakSet

from .._core import ffi, lib
from .._types import Buffer, CData
from ..errors import Error
from .buffers import borrow
from .memory import Pool, Secret, random_bytes
from .signing import SigningKey
from .suite import EXTERNAL_MU, MU_SIZE, RND_SIZE

_allocate_stock = ffi.new_allocator(lib.dl_stock_allocate, lib.dl_stock_free, False)
_sign = lib.dl_stock_sign
_ALL_REJECTED: int = lib.DL_ATTEMPTS_EXHAUSTED
_STEP: int = lib.DL_STOCK_STEP


class _Slots(Secret):
    """Its memory starts as zeros, and only the slots in use need wiping."""

    __slots__ = ()
    _holder = "offline signer"

    @classmethod
    def of_size(cls, size: int) -> _Slots:
        slots = cls()
        slots._memory = _allocate_stock("uint8_t[]", size)
        return slots


class Stock:
    """The commitments of one key, whose secrets it does not keep from being closed."""

    __slots__ = (
        "__weakref__",
        "_expansion",
        "_form",
        "_key",
        "_pool",
        "_slots",
        "capacity",
        "size",
    )

    def __init__(self, key: SigningKey, capacity: int, packed: bool) -> None:
        self._key, self._expansion, self.capacity = key, key.expansion(), capacity
        self._form = form = ffi.new("dl_offline_key *", (key.suite.pointer, ffi.NULL, packed))
        self._pool = Pool(lib.dl_offline_workspace_bytes(form), key.suite.signature_size)
        self.size: int = capacity * lib.dl_commitment_bytes(form)
        self._slots = self._empty_slots()
        _stocks.add(self)

    def _empty_slots(self) -> tuple[int, Secret]:
        """The process to which the memory belongs, and the memory. They change together."""
        try:
            memory = _Slots.of_size(lib.dl_stock_header_bytes(self.capacity) + self.size)
        except (MemoryError, OverflowError):
            raise MemoryError(f"a capacity of {self.capacity} needs {self.size} bytes") from None
        lib.dl_stock_init(memory.lend(), self._form, self.capacity)
        return os.getpid(), memory

    def disown(self) -> None:
        """For a child: its parent may still use every one of these commitments."""
        memory = self._slots[1]
        self._slots = 0, memory
        if not memory.closed:
            lib.dl_stock_wipe(memory.lend())

    def memory(self) -> Secret:
        """This process's slots. It raises ValueError if the stock or the key is closed."""
        process, memory = self._slots
        if self._key.closed:
            memory.close()
            self._key.require_open()
        if process != os.getpid():  # Also catches a fork that ran no hooks.
            lib.dl_stock_wipe(memory.lend())
            process, memory = self._slots = self._empty_slots()
        return memory

    @property
    def closed(self) -> bool:
        return self._slots[1].closed

    def count(self) -> int:
        process, memory = self._slots
        try:
            return int(lib.dl_stock_count(memory.lend())) if process == os.getpid() else 0
        except ValueError:  # It is closed.
            return 0

    def close(self) -> None:
        self._slots[1].close()

    def fill(self) -> None:
        """Other threads can use each step's commitments while the next are made."""
        for _ in range(0, self.capacity, _STEP):
            memory, rnd, space = self.memory(), random_bytes(RND_SIZE * _STEP), self._pool.take()
            made = lib.dl_stock_fill(memory.lend(), self._expansion.lend(), rnd, space.memory)
            self._pool.append(space)
            if made < _STEP:
                return

    def sign(self, prefix: bytes, message: Buffer) -> bytes:
        """If the stock runs out, this goes on with an ordinary hedged signature."""
        if type(message) is bytes:
            return self._sign(prefix, message)
        with borrow(message, "message") as borrowed:
            return self._sign(prefix, borrowed)

    def _sign(self, prefix: bytes, message: bytes | CData) -> bytes:
        process, memory = self._slots
        if process != os.getpid() or self._expansion.closed:
            memory = self.memory()
        space = self._pool.take()
        status = _sign(
            memory.lend(),
            self._expansion.lend(),
            space.output,
            space.output,  # For mu, if the stock runs out.
            prefix,
            len(prefix),
            message,
            len(message),
            space.memory,
        )
        output: bytes = space.output_view[:]
        self._pool.append(space)
        if not status:
            return output
        if status != _ALL_REJECTED:
            raise Error("a stocked commitment was wiped before it could be used")
        return self._key.sign(EXTERNAL_MU, output[:MU_SIZE], random_bytes(RND_SIZE))


_stocks: WeakSet[Stock] = WeakSet()


def _disown_all() -> None:
    for stock in list(_stocks):
        stock.disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
