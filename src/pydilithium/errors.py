"""The package's exceptions and warnings. Pickles name this module."""

from __future__ import annotations

from collections.abc import Iterable


class Error(Exception):
    """The base of this package's exceptions."""


class InvalidSignature(Error):
    """A signature is malformed, or is not this key's signature of this message.

    After a batch, `indices` lists the position of every such signature, in order.
    """

    def __init__(self, message: str = "invalid signature", indices: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.indices = list(indices)


class InvalidKey(Error, ValueError):
    """A key or seed is malformed, or its parts do not agree."""


class WeakHashWarning(UserWarning):
    """A pre-hash gives less collision strength than the parameter set."""
