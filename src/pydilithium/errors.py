"""The package's exceptions and warnings. Pickles name this module."""

from __future__ import annotations

from collections.abc import Iterable


class Error(Exception):
    """The base of `InvalidSignature` and `InvalidKey`."""


class InvalidSignature(Error):
    """A signature is malformed, or is not this key's signature of this message.

    Args:
        message: The text of the error.
        indices: The rows of a batch that failed.

    Attributes:
        indices: After a batch, the position of every such signature, as a sorted list.
    """

    def __init__(self, message: str = "invalid signature", indices: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.indices = list(indices)


class InvalidKey(Error, ValueError):
    """A key, seed or key file cannot be used. This is also a `ValueError`."""


class WeakHashWarning(UserWarning):
    """A pre-hash gives less collision strength than the parameter set."""
