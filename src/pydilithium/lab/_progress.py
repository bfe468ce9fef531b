"""The progress bar of a long run."""

from __future__ import annotations

import io
import sys
from typing import Any, NoReturn

from tqdm import tqdm

_QUIET_SECONDS = 2.0  # Before the bar appears.


class _NotebookLine(io.StringIO):
    """One output of a cell, which each write replaces and a blank line removes.

    Jupyter keeps a pink band for anything that was written to stderr, even once it is erased.
    """

    encoding = "utf-8"
    _output: Any = None

    def write(self, text: str) -> int:
        line = text.strip()
        contents = {"text/plain": line} if line else {}
        if self._output:
            self._output.update(contents, raw=True)
        elif line:
            display = sys.modules["IPython.display"].display
            self._output = display(contents, raw=True, display_id=True)
        return len(text)


def progress_bar(
    label: object, total: int, wanted: bool = True, unit: str = "signatures"
) -> tqdm[NoReturn]:
    """It shows in a terminal or a notebook's cell, but not in a log."""
    jupyter = sys.modules.get("ipykernel.iostream")
    in_notebook = jupyter is not None and isinstance(sys.stderr, jupyter.OutStream)
    in_terminal = hasattr(sys.stderr, "isatty") and sys.stderr.isatty()
    return tqdm(
        desc=str(label),
        total=total,
        file=_NotebookLine() if in_notebook else sys.stderr,
        unit=f" {unit}",
        unit_scale=total >= 1000,
        delay=_QUIET_SECONDS,
        leave=False,
        disable=not (wanted and (in_notebook or in_terminal)),
    )
