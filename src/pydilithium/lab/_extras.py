"""Imports that need one of the package's extras."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

_EXTRA_WITH = {"numpy": "lab", "matplotlib": "lab", "tqdm": "lab", "pandas": "notebooks"}


@contextmanager
def needed_by(user: str) -> Iterator[None]:
    """Around imports: if one is missing, says which extra brings it."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package not in _EXTRA_WITH:
            raise
        advice = f"pip install 'pydilithium[{_EXTRA_WITH[package]}]'"
        raise ModuleNotFoundError(f"{user} needs {package}: {advice}", name=package) from None


def require(module: str, user: str) -> ModuleType:
    with needed_by(user):
        return import_module(module)
