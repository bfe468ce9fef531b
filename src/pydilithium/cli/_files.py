"""Reading the command's inputs, in bounded memory."""

from __future__ import annotations

import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import BinaryIO, NamedTuple

from .._formats.listing import MAX_SIZE
from .._message import FileAtEnd, file_chunks
from ._terminal import Failure, concerning, printable

PIPE = "-"

Identity = tuple[int, int]  # Device and inode.

_PROGRESS_DELAY = 0.3  # Seconds, so that a small file draws nothing.
_DESCRIPTOR = r"/(?:dev|proc/(\d+)(?:/task/\d+)?)/fd/(\d{1,9})"
_SUFFIX = r"(?:(?<=SUMS)\.[0-9a-f]{16})?(?<=[^/])\.sig\Z"
MAX_LINKS = 40


class Descriptor(NamedTuple):
    number: int
    is_ours: bool  # Linux also names those of other processes.


def descriptor(name: str) -> Descriptor | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for, through any link."""
    for _ in range(MAX_LINKS):
        folder, last = os.path.split(name)
        folder = os.path.realpath(folder)
        name = os.path.join(folder, last)
        if "/fd/" in name and (found := re.fullmatch(_DESCRIPTOR, name)):
            ours = found[1] is None or found[1] == os.readlink("/proc/self")
            return Descriptor(int(found[2]), ours)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def claim_streams(*names: str | None) -> None:
    """Refuses two names for one stream, since the second would read as empty."""
    claimed: set[object] = set()
    for name in filter(None, names):
        marks: set[object] = set()
        with suppress(OSError):
            if opened := Descriptor(0, True) if name == PIPE else descriptor(name):
                marks.add(opened if opened.is_ours else name)
            status = _status(name)
            if stat.S_ISFIFO(status.st_mode) or stat.S_ISSOCK(status.st_mode):
                marks.add(f"pipe {status.st_dev} {status.st_ino}")
        if marks & claimed:
            raise Failure("only one argument can be read from standard input, or from any one pipe")
        claimed |= marks


def _status(name: str) -> os.stat_result:
    return os.fstat(0) if name == PIPE else os.stat(name)


def read_variable(name: str, option: str) -> bytes:
    if name not in os.environ:
        # Its name is left out, in case the secret was given in place of one.
        raise Failure(f"the variable that {option} names is not set; give its name, without $")
    return os.fsencode(os.environ[name])


@contextmanager
def _open(name: str) -> Iterator[BinaryIO]:
    if name == PIPE and sys.stdin is None:
        raise Failure("standard input is closed")
    with (
        concerning(name),
        nullcontext(sys.stdin.buffer) if name == PIPE else open(name, "rb") as file,
    ):
        try:
            yield file
        except FileAtEnd:
            raise Failure(f"{name}: an earlier reader left this file at its end") from None


def without_signatures(names: list[str]) -> list[str]:
    """Passes over X.sig, and a manifest's further signatures, where `dist/*` names X too."""
    named = {os.path.normpath(name) for name in names if name != PIPE}

    def is_passed_over(name: str) -> bool:
        signed = re.sub(_SUFFIX, "", name) if name.endswith(".sig") else name
        return signed != name and os.path.normpath(signed) in named

    return [name for name in names if not is_passed_over(name)]


def refuse_folder(name: str, advice: str) -> None:
    with concerning(name):
        if name != PIPE and os.path.isdir(name):
            raise Failure(f"{name}: {os.strerror(errno.EISDIR)}; {advice} a whole folder")


def read_small(name: str, limit: int = MAX_SIZE, what: str = "a key or signature") -> bytes:
    """A file that is held whole. Reading stops at the limit."""
    data = bytearray()
    with _open(name) as file:
        for chunk in file_chunks(file):
            data += chunk
            if len(data) > limit:
                raise Failure(f"{name}: over {limit >> 20} MiB is too large for {what}")
    return bytes(data)


@contextmanager
def progress(label: str, total: int, *, quiet: bool) -> Iterator[Callable[[int], object]]:
    """A function that counts bytes, on a progress bar if someone is watching."""
    if quiet or sys.stderr is None or not sys.stderr.isatty():
        yield lambda size: None
        return
    from tqdm import tqdm

    with tqdm(
        desc=printable(label),
        total=total or None,
        unit="B",
        unit_scale=True,
        delay=_PROGRESS_DELAY,
        leave=False,
    ) as bar:
        yield bar.update


def stream(name: str, *, quiet: bool) -> Iterator[bytes]:
    with _open(name) as file:
        total = 0
        with suppress(OSError):  # A program that calls main may give a stream with no descriptor.
            total = os.fstat(file.fileno()).st_size
        with progress(name, total, quiet=quiet or file.isatty()) as advance:
            for chunk in file_chunks(file):
                advance(len(chunk))
                yield chunk


def identities(*names: str | None) -> set[Identity]:
    """Which files these names lead to, through any link."""
    found = set()
    for name in filter(None, names):
        with suppress(OSError):
            status = _status(name)
            found.add((status.st_dev, status.st_ino))
    return found
