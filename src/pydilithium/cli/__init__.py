"""The `pydilithium` command."""

from __future__ import annotations

import gc
import os
import sys
import warnings
from collections.abc import Sequence

from . import _terminal
from ._terminal import Status

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command in this process, as `pydilithium` does.

    Args:
        arguments: What follows the program's name. By default, `sys.argv[1:]`.

    Returns:
        The exit status: 0 for success, 1 for a failed verification, 2 for any other error, and 130
        after an interrupt.

    Raises:
        SystemExit: The arguments are malformed, or ask for `--help` or `--version`.
    """
    usual, warnings.showwarning = warnings.showwarning, _terminal.warn
    try:
        if arguments is None:  # The process is the command's own.
            arguments = sys.argv[1:]
            _import_for_good()
        from ._arguments import run

        with warnings.catch_warnings():  # Each call shows its warnings anew.
            status = run(arguments)
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    except Exception as error:  # Left to Python, it would exit with 1, which means "invalid".
        status = Status.ERROR
        if not isinstance(error, BrokenPipeError):
            _terminal.report(error)
    finally:
        warnings.showwarning = usual
    _drop_unwritten_output()
    return int(status)


def _import_for_good() -> None:
    """Modules are never garbage, and searching them for it takes a tenth of a short command."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        from . import _arguments  # noqa: F401

        gc.freeze()
    finally:
        if was_enabled:
            gc.enable()


def _drop_unwritten_output() -> None:
    """Keeps Python from failing again, noisily, when it flushes a full or closed output at exit."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
