"""Which kernels run. The best backend that the CPU supports is chosen at import.

The environment variable PYDILITHIUM_BACKEND overrides that choice. A key keeps the backend under
which it was made.
"""

from __future__ import annotations

from . import _selection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from contextlib import AbstractContextManager

__all__ = ["available", "current", "use"]


def available() -> list[str]:
    """The backends that can run here, best first."""
    return list(filter(_selection.is_available, _selection.BUILT))


def current() -> str:
    """The backend that a key made now would get."""
    name = _selection.chosen.get()
    _selection.require(name)
    return name


def use(name: str) -> AbstractContextManager[None]:
    """Makes keys on the named backend within a `with` block. The choice is a context variable."""
    from contextlib import contextmanager  # At the top, it would be a third of the import's time.

    return contextmanager(_using)(name)


def _using(name: str) -> Iterator[None]:
    if not isinstance(name, str):
        raise TypeError(f"a backend's name must be str, not {type(name).__name__}")
    _selection.require(name.lower())
    token = _selection.chosen.set(name.lower())
    try:
        yield
    finally:
        _selection.chosen.reset(token)
