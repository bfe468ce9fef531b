"""The results tables of the five papers, measured on this project's code.

Each paper has a module, and docs/papers.md maps the papers to the tables' names. A table is either
a list of comparisons, each of two contenders, or a report that prints itself.
"""

from collections.abc import Callable, Iterable

from . import armv7m, early, project, pspm, tee, z15
from .comparing import Comparison

_MODULES = tee, pspm, armv7m, z15, early, project


def _gathered(kind: str) -> dict[str, Callable]:
    return {name: table for each in _MODULES for name, table in getattr(each, kind, {}).items()}


# Timed on this CPU, or counted in instructions under qemu.
TIMED: dict[str, Callable[[], Iterable[Comparison]]] = _gathered("TIMED")
COUNTED: dict[str, Callable[[], Iterable[Comparison]]] = _gathered("COUNTED")
REPORTS: dict[str, Callable[[], None]] = _gathered("REPORTS")
TABLES = TIMED | COUNTED | REPORTS
