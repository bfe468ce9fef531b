"""Offline/online signing."""

from __future__ import annotations

import operator
import os
from traceback import clear_frames
from typing import TYPE_CHECKING, NoReturn

from .._buffers import allocate, borrow
from .._core import ffi, lib
from .._errors import Error
from .._message import MU_SIZE, prefix_for
from .._private_key import RND_SIZE, PrivateKey
from .._public_key import NO_CONTEXT
from .._suite import EXTERNAL_MU, NULL, OK
from ._stock import Stock, take

if TYPE_CHECKING:
    from typing_extensions import Buffer

    from .._buffers import CData
    from .._suite import Suite

_ALL_REJECTED: int = lib.DL_ATTEMPTS_EXHAUSTED
_REFILL_STEP = 64  # Other threads can use each step's commitments while the next are made.


class _Workspace:
    """What C needs for one call at a time."""

    __slots__ = ("key", "memory", "mu", "signature", "signature_view")

    def __init__(self, suite: Suite, packed: bool) -> None:
        self.key = ffi.new("dl_offline_key *", (suite.native, NULL, packed))
        self.memory = allocate(lib.dl_offline_workspace_bytes(self.key))
        self.mu = allocate(MU_SIZE)
        self.signature = allocate(suite.signature_size)
        self.signature_view = ffi.buffer(self.signature)


class OfflineSigner:
    """Does most of the work of signing before the message is known.

    `refill` stocks up to `capacity` attempts, and `sign` uses up several for each signature. With
    `packed`, the stock takes less memory and signing takes longer. Any number of threads may use
    one signer, and a forked child finds its stock empty.

    The signatures verify anywhere, but this is not FIPS 204's signing algorithm. An attempt that is
    used twice gives away the key, so never use this in a process or virtual machine that may be
    resumed twice from one snapshot.
    """

    __slots__ = ("_capacity", "_idle", "_key", "_packed", "_slot_size", "_stock", "_width")

    def __init__(self, key: PrivateKey, capacity: int, *, packed: bool = False) -> None:
        if not isinstance(key, PrivateKey):
            raise TypeError(f"key must be a PrivateKey, not {type(key).__name__}")
        if isinstance(capacity, bool) or not hasattr(capacity, "__index__"):
            raise TypeError(f"capacity must be an integer, not {type(capacity).__name__}")
        self._key, self._capacity, self._packed = key, operator.index(capacity), bool(packed)
        if self._capacity < 1:
            raise ValueError(f"capacity must be at least 1, not {capacity}")
        key.prepare()
        space = _Workspace(key._suite, self._packed)
        self._idle = [space]
        self._width: int = lib.dl_offline_width(space.key)
        self._slot_size: int = lib.dl_commitment_bytes(space.key)
        try:
            self._stock: Stock | None = Stock(self._capacity, self._slot_size)
        except (MemoryError, OverflowError):
            raise MemoryError(f"a capacity of {capacity} needs {self.nbytes} bytes") from None

    @property
    def capacity(self) -> int:
        return self._capacity

    @property
    def nbytes(self) -> int:
        """The memory that is set aside for the stock, full or not."""
        return self._capacity * self._slot_size

    def __len__(self) -> int:
        """The number of attempts in stock."""
        stock = self._stock
        return len(stock.ready) if stock and stock.process == os.getpid() else 0

    def refill(self) -> None:
        """Fills the stock to its capacity, from the operating system's random source."""
        try:
            self._refill()
        except BaseException as error:
            clear_frames(error.__traceback__)  # Or it would keep the secrets from being wiped.
            raise

    def sign(self, message: Buffer, context: Buffer = NO_CONTEXT) -> bytes:
        """Signs from the stock. If that runs out, it goes on as `PrivateKey.sign` does."""
        try:
            return self._sign(message, context)
        except BaseException as error:
            clear_frames(error.__traceback__)  # Or it would keep the secrets from being wiped.
            raise

    def close(self) -> None:
        """Ends the signer's use, but not the key's. The stock is wiped once no call needs it."""
        self._stock = None

    def _refill(self) -> None:
        _expansion, space = self._start()
        for _ in range(0, self._capacity, _REFILL_STEP):
            stock = self._own_stock()
            if not (slots := take(stock.spent, _REFILL_STEP)):
                break
            try:
                rnd = os.urandom(RND_SIZE * len(slots))
                lib.dl_offline_commit(space.key, slots, len(slots), rnd, space.memory)
            except BaseException:
                self._give_up(stock, slots)
                raise
            stock.ready.extend(slots)
        self._idle.append(space)

    def _sign(self, message: Buffer, context: Buffer) -> bytes:
        suite = self._key._suite
        prefix = suite.empty_prefix if context is NO_CONTEXT else prefix_for(suite.params, context)
        data = message if type(message) is bytes else borrow(message, "message")
        expansion, space = self._start()
        while slots := take((stock := self._own_stock()).ready, self._width):
            try:
                status = lib.dl_offline_sign(
                    space.key,
                    slots,
                    len(slots),
                    space.signature,
                    space.mu,
                    prefix,
                    len(prefix) if prefix else 0,
                    data,
                    len(data),
                    space.memory,
                )
            except BaseException:
                self._give_up(stock, slots)
                raise
            stock.spent.extend(slots)
            if status == OK:
                signature: bytes = space.signature_view[:]
                break
            if status != _ALL_REJECTED:
                raise Error("a stocked commitment was wiped before it could be used")
            prefix, data = EXTERNAL_MU, space.mu  # The message is read only once.
        else:
            signature = suite.sign(expansion, prefix, data, os.urandom(RND_SIZE))
        self._idle.append(space)
        return signature

    def _give_up(self, stock: Stock, slots: list[CData]) -> None:
        for slot in slots:
            lib.dl_wipe(slot, self._slot_size)
        stock.spent.extend(slots)

    def _own_stock(self) -> Stock:
        stock = self._stock
        if stock is None:
            raise ValueError("this offline signer is closed")
        if stock.process != os.getpid():  # Also catches a fork that ran no hooks.
            stock.disown()
            stock = self._stock = Stock(self._capacity, self._slot_size)
        return stock

    def _start(self) -> tuple[CData, _Workspace]:
        """The key's expansion, which the caller holds until C is done, and a workspace for it.

        The signer does not keep the expansion, so closing the key wipes it.
        """
        secrets = self._key._secrets
        if secrets is None:
            self.close()
        expansion = (secrets and secrets.expansion) or self._key._expansion()
        try:
            space = self._idle.pop()
        except IndexError:
            space = _Workspace(self._key._suite, self._packed)
        space.key.expansion = expansion
        return expansion, space

    def __enter__(self) -> OfflineSigner:
        self._own_stock()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("an offline signer cannot be pickled or copied: both would use one stock")

    def __repr__(self) -> str:
        state = "closed" if self._stock is None else f"{len(self)} of {self._capacity} in stock"
        return f"<OfflineSigner {self._key.params} {state}>"
