"""Reading the command's inputs, in bounded memory."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .._formats.finding import MAX_SIZE
from ._terminal import Failure, concerning, printable

PIPE = "-"

Identity = tuple[int, int]  # Device and inode.

_CHUNK_SIZE = 2**18
_PROGRESS_DELAY = 0.3  # Seconds, so that a small file draws nothing.
_DESCRIPTOR = re.compile(r"/(?:dev|proc/(\d+)(?:/task/\d+)?)/fd/(\d{1,9})")
_MAX_LINKS = 40


class Descriptor(NamedTuple):
    number: int
    is_ours: bool  # Linux also names those of other processes.


def descriptor(name: str) -> Descriptor | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for, through any link."""
    path = Path(name)
    for _ in range(_MAX_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if found := _DESCRIPTOR.fullmatch(str(path)):
            ours = found[1] is None or found[1] == Path("/proc/self").resolve().name
            return Descriptor(int(found[2]), ours)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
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
    return os.fstat(0) if name == PIPE else Path(name).stat()


def read_variable(name: str, option: str) -> bytes:
    if name not in os.environ:
        # Its name is left out, in case the secret was given in place of one.
        raise Failure(f"the variable that {option} names is not set; give its name, without $")
    return os.fsencode(os.environ[name])


def _open(name: str) -> AbstractContextManager[BinaryIO]:
    if name != PIPE:
        return Path(name).open("rb")
    if sys.stdin is None:
        raise Failure("standard input is closed")
    return nullcontext(sys.stdin.buffer)


def _read(file: BinaryIO) -> Iterator[bytes]:
    while chunk := file.read(_CHUNK_SIZE):
        yield chunk
    if chunk is None:  # Not the end: signing now would sign part of the input.
        raise OSError("the input is non-blocking and has no data ready")


def read_small(name: str) -> bytes:
    """A key, signature or password. Reading stops once it is clearly none of these."""
    data = b""
    with concerning(name), _open(name) as file:
        for chunk in _read(file):
            data += chunk
            if len(data) > MAX_SIZE:
                raise Failure(
                    f"{name}: over {MAX_SIZE >> 20} MiB is too large for a key or signature"
                )
    return data


def stream(name: str) -> Iterator[bytes]:
    """A file in chunks, with a progress bar if someone is watching."""
    with concerning(name), _open(name) as file:
        if sys.stderr is None or not sys.stderr.isatty() or file.isatty():
            yield from _read(file)
            return
        from tqdm import tqdm

        with tqdm(
            desc=printable(name),
            total=os.fstat(file.fileno()).st_size or None,
            unit="B",
            unit_scale=True,
            delay=_PROGRESS_DELAY,
            leave=False,
        ) as bar:
            for chunk in _read(file):
                bar.update(len(chunk))
                yield chunk


def identities(*names: str | None) -> set[Identity]:
    """Which files these names lead to, through any link."""
    found = set()
    for name in filter(None, names):
        with suppress(OSError):
            status = _status(name)
            found.add((status.st_dev, status.st_ino))
    return found
