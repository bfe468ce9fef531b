"""The `pydilithium` command."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Sequence

from . import _terminal
from ._arguments import build_parser, parse
from ._terminal import Status

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    usual, warnings.showwarning = warnings.showwarning, _terminal.warn
    try:
        parser = build_parser()
        if not (sys.argv[1:] if arguments is None else arguments):
            parser.exit(Status.ERROR, parser.format_help())
        options = parse(parser, arguments)
        with warnings.catch_warnings():  # Each call shows its warnings anew.
            status: Status = options.run(options)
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


def _drop_unwritten_output() -> None:
    """Keeps Python from failing again, noisily, when it flushes a full or closed output at exit."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
