"""Offline/online signing."""

from __future__ import annotations

import operator
from typing import NoReturn

from .._handles import signing_key
from .._message import NO_CONTEXT, prefix_for
from .._native.stock import Stock
from .._types import Buffer
from ..keys import PrivateKey


class OfflineSigner:
    """Does most of the work of signing before the message is known.

    `refill` stocks attempts, `sign` uses up several for each signature, and `len` counts those
    that are left. The stock starts empty, and a forked child finds it empty. Any number of threads
    may use one signer. It cannot be pickled or copied, and `with` closes it.

    The signatures verify anywhere, but this is not FIPS 204's signing algorithm. An attempt that is
    used twice gives away the key, so never use this in a process or virtual machine that may be
    resumed twice from one snapshot.

    Args:
        key: The key to sign with. Closing it also ends the signer's use.
        capacity: The most attempts to hold.
        packed: Keep the stock in less memory, at some cost in the time of `sign`.

    Raises:
        TypeError: `key` is not a `PrivateKey`, or `capacity` is not an integer.
        ValueError: `capacity` is below 1, or the key is closed.
        MemoryError: The stock does not fit in memory.
    """

    __slots__ = ("_empty_prefix", "_params", "_stock")

    def __init__(self, key: PrivateKey, capacity: int, *, packed: bool = False) -> None:
        native = signing_key(key)
        if isinstance(capacity, bool) or not hasattr(capacity, "__index__"):
            raise TypeError(f"capacity must be an integer, not {type(capacity).__name__}")
        capacity = operator.index(capacity)
        if capacity < 1:
            raise ValueError(f"capacity must be at least 1, not {capacity}")
        key.prepare()
        self._params, self._empty_prefix = key.params, native.suite.empty_prefix
        self._stock = Stock(native, capacity, bool(packed))

    @property
    def capacity(self) -> int:
        """The most attempts that the stock holds."""
        return self._stock.capacity

    @property
    def nbytes(self) -> int:
        """The bytes of memory that are set aside for the stock, full or not."""
        return self._stock.size

    def __len__(self) -> int:
        """The number of attempts in stock."""
        return self._stock.count()

    def refill(self) -> None:
        """Fills the stock to its capacity, from the operating system's random source.

        Raises:
            ValueError: The signer or its key is closed.
        """
        self._stock.fill()

    def sign(self, message: Buffer, context: Buffer | None = NO_CONTEXT) -> bytes:
        """Signs from the stock. If that runs out, it goes on as `PrivateKey.sign` does.

        Args:
            message: Any buffer of bytes, of any length.
            context: At most 255 bytes that the verifier must give too. `None` is the empty one.

        Returns:
            The signature, which `PublicKey.verify` accepts.

        Raises:
            TypeError: An argument is text, or a buffer of objects or pointers.
            ValueError: The signer or its key is closed, or the context is unusable.
        """
        prefix = self._empty_prefix if context is NO_CONTEXT else prefix_for(self._params, context)
        return self._stock.sign(prefix, message)

    def close(self) -> None:
        """Ends the signer's use, but not the key's. The stock is wiped once no call needs it."""
        self._stock.close()

    def __enter__(self) -> OfflineSigner:
        self._stock.memory().require_open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("an offline signer cannot be pickled or copied: both would use one stock")

    def __repr__(self) -> str:
        state = "closed" if self._stock.closed else f"{len(self)} of {self.capacity} in stock"
        return f"<OfflineSigner {self._params} {state}>"
