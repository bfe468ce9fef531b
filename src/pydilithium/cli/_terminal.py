"""All that the command says. Text that it did not write itself cannot control the terminal."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import TextIO

from ..errors import Error
from ._names import HIDDEN, could_be_secret, shown

PROGRAM = "pydilithium"


class Status(IntEnum):
    OK = 0
    INVALID = 1
    ERROR = 2
    INTERRUPTED = 130


class Failure(Exception):
    """Ends the command, or its work on one file, with this message and Status.ERROR."""


def printable(text: str) -> str:
    """Spells out control characters, line breaks, bidirectional marks and undecodable bytes."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


@contextmanager
def noticing_a_closed_pipe() -> Iterator[None]:
    """Around a write to a standard stream, for which Windows reports a closed pipe as EINVAL."""
    try:
        yield
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def _write_line(stream: TextIO | None, line: str) -> None:
    if stream is not None:
        encoding = stream.encoding or "utf-8"
        line = printable(line).encode(encoding, "backslashreplace").decode(encoding)
        with noticing_a_closed_pipe():
            print(line, file=stream, flush=True)


def say(line: str = "") -> None:
    _write_line(sys.stdout, line)


def say_fields(fields: Mapping[str, object], indent: str = "") -> None:
    for name, value in fields.items():
        if value:
            say(f"{indent}{name + ':':14}{value}")


def note(line: str) -> None:
    with suppress(OSError):  # There is nowhere left to report that.
        _write_line(sys.stderr, line)


def warn(message: Warning | str, *location: object, **more: object) -> None:
    """Takes the arguments of `warnings.showwarning`, so that it can stand in for that."""
    note(f"{PROGRAM}: warning: {message}")


def report(error: Exception) -> None:
    if isinstance(error, OSError):
        message = error.strerror or str(error)
    elif isinstance(error, Failure | Error | ValueError | ImportError):
        message = str(error)
    else:
        message = f"unexpected {type(error).__name__}: {error}"
    note(f"{PROGRAM}: error: {message}")


@contextmanager
def concerning(name: str) -> Iterator[None]:
    """Puts a file's name in front of the errors that it causes."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(f"{shown(name)}: {error.strerror or error}") from None
    except Error as error:  # About its content, so the name is real.
        raise Failure(f"{name}: {error}") from None


def for_each_file(names: Sequence[str], work: Callable[[str], Status]) -> Status:
    """Carries on past a file that fails, and returns the worst status."""
    # The shell splits an unquoted key into words, some too short to be recognised alone.
    is_split = len(names) > 1 and "-" not in names and not any(map(os.path.lexists, names))
    if is_split and could_be_secret(" ".join(names)):
        raise Failure(f"{HIDDEN}: none of these {len(names)} files exists")
    worst = Status.OK
    for name in names:
        try:
            worst = max(worst, work(name))
        except Failure as failure:
            report(failure)
            worst = Status.ERROR
    return worst
