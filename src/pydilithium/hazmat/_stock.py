"""Where commitments wait, and what keeps a forked child from using its parent's."""

from __future__ import annotations

import os
from collections import deque
from typing import TYPE_CHECKING
from weakref import WeakSet

from .._buffers import allocate_secret
from .._core import lib

if TYPE_CHECKING:
    from .._buffers import CData


class Stock:
    """Slots for commitments, in one process. A slot is in `ready`, in `spent`, or with one call.

    Popping from a deque is atomic, so no two calls get the same slot, and there is no lock for a
    fork to catch held. A call keeps the stock alive for as long as it has a slot.
    """

    __slots__ = ("__weakref__", "memory", "process", "ready", "size", "spent")

    def __init__(self, capacity: int, slot_size: int) -> None:
        self.size = capacity * slot_size
        self.memory = allocate_secret(self.size)
        self.process: int | None = os.getpid()
        self.ready: deque[CData] = deque()
        self.spent = deque(self.memory + start for start in range(0, self.size, slot_size))
        _stocks.add(self)

    def disown(self) -> None:
        """For a child: its parent may still use every one of these commitments."""
        self.process = None
        self.ready.clear()
        self.spent.clear()
        lib.dl_wipe(self.memory, self.size)


def take(slots: deque[CData], limit: int) -> list[CData]:
    taken: list[CData] = []
    try:  # noqa: SIM105 (suppress would take longer than the pops)
        taken += map(deque.pop, (slots,) * limit)
    except IndexError:  # Those that were popped are in the list.
        pass
    return taken


_stocks: WeakSet[Stock] = WeakSet()


def _disown_all() -> None:
    for stock in list(_stocks):
        stock.disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
