"""The progress bar of a long run."""

from __future__ import annotations

import sys
from typing import NoReturn

from tqdm import tqdm

from ._parameters import AnyParameters

_QUIET_SECONDS = 2.0  # Before the bar appears.


def _is_watched() -> bool:
    """Whether stderr is a terminal or a notebook's cell, rather than a log or nothing."""
    jupyter = sys.modules.get("ipykernel.iostream")
    if jupyter and isinstance(sys.stderr, jupyter.OutStream):
        return True
    return hasattr(sys.stderr, "isatty") and sys.stderr.isatty()


def progress_bar(params: AnyParameters, signatures: int, wanted: bool) -> tqdm[NoReturn]:
    return tqdm(
        desc=str(params),
        total=signatures,
        unit=" signatures",
        unit_scale=True,
        delay=_QUIET_SECONDS,
        leave=False,
        disable=not (wanted and _is_watched()),
    )
