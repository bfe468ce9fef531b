"""Which kernels run. The best backend that the CPU supports is chosen at import.

The environment variable `PYDILITHIUM_BACKEND` overrides that choice. A key keeps the backend under
which it was made.
"""

from __future__ import annotations

from collections.abc import Iterator

from ._native import selection
from ._types import contextlib

__all__ = ["available", "current", "use"]


def available() -> list[str]:
    """Lists the backends that can run here.

    Returns:
        Their names, best first. Variants, whose names have a slash, are left out, and so is a
        backend that has failed its known-answer check.
    """
    return selection.available()


def current() -> str:
    """Names the backend that a key made now would get.

    Returns:
        The backend of the innermost `use` block, or else the one in `PYDILITHIUM_BACKEND`, or else
        the best that is available.

    Raises:
        ValueError: `PYDILITHIUM_BACKEND` names a backend that is unknown, or that this CPU lacks.
        Error: The backend that was named, or every backend, has failed its known-answer check.
    """
    return selection.current_suite().backend


def use(name: str) -> contextlib.AbstractContextManager[None]:
    """Makes keys on the named backend within a `with` block.

    The choice is a context variable, so threads that already run keep theirs. A key keeps its
    backend after the block ends. The errors are raised as the block is entered.

    Args:
        name: A name from `available`, or that of a variant such as `avx512/skylake-x`, in any case.

    Returns:
        A context manager.

    Raises:
        TypeError: `name` is not a `str`.
        ValueError: The backend is unknown, or needs features that this CPU lacks.
        Error: The backend has failed its known-answer check.
    """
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
