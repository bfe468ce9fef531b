"""Which kernels run. The best backend that the CPU supports is chosen at import.

The environment variable PYDILITHIUM_BACKEND overrides that choice. A key keeps the backend under
which it was made.
"""

from __future__ import annotations

from collections.abc import Iterator

from ._native import selection
from ._types import contextlib

__all__ = ["available", "current", "use"]


def available() -> list[str]:
    """The backends that can run here, best first."""
    return selection.available()


def current() -> str:
    """The backend that a key made now would get."""
    return selection.current_suite().backend


def use(name: str) -> contextlib.AbstractContextManager[None]:
    """Makes keys on the named backend within a `with` block. The choice is a context variable."""
    from contextlib import contextmanager  # At the top, it would be a third of the import's time.

    return contextmanager(_using)(name)


def _using(name: str) -> Iterator[None]:
    if not isinstance(name, str):
        raise TypeError(f"a backend's name must be str, not {type(name).__name__}")
    selection.require(name.lower())
    token = selection.chosen.set(name.lower())
    try:
        yield
    finally:
        selection.chosen.reset(token)
