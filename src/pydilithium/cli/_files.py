"""Reading in bounded memory, and writing without loss."""

from __future__ import annotations

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from ..serialization._loading import MAX_SIZE
from ._terminal import Failure, concerning, printable

PIPE = "-"

Identity = tuple[int, int]  # Device and inode.

_CHUNK_SIZE = 2**18
_PROGRESS_DELAY = 0.3  # Seconds, so that a small file draws nothing.
_NO_HARD_LINKS = {errno.EPERM, errno.ENOTSUP, errno.ENOSYS, errno.EINVAL}


def claim_stdin(*names: str | None) -> None:
    if sum(name in (PIPE, "/dev/stdin") for name in names) > 1:
        raise Failure("only one argument can be read from standard input")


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
            status = os.fstat(0) if name == PIPE else Path(name).stat()
            found.add((status.st_dev, status.st_ino))
    return found


class Output:
    """Where a result goes. It is checked when it is made, ahead of any prompt or long read."""

    def __init__(
        self,
        name: str,
        *,
        force: bool,
        binary: bool,
        inputs: set[Identity],
        secret: bool = False,
    ) -> None:
        self._name, self._force, self._secret = name, force, secret
        if name == PIPE:
            if sys.stdout is None:
                raise Failure("standard output is closed")
            if binary and sys.stdout.isatty():
                raise Failure("not writing binary to a terminal; use -o FILE or another --format")
            return
        with concerning(name):
            path = Path(name)
            if path.is_dir():
                raise Failure(f"{name} is a directory")
            if name.endswith(os.sep) or not path.parent.is_dir():
                raise Failure(f"{name}: its directory does not exist")
            if not os.path.lexists(name) or (self._is_device() and not secret):
                return
            if identities(name) & inputs:
                raise Failure(f"{name} is an input of this command, so it cannot be its output")
            if not force:
                raise self._exists()

    def write(self, data: bytes) -> None:
        with concerning("standard output" if self._name == PIPE else self._name):
            if self._name == PIPE:
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
            elif self._is_device() and (self._force or not self._secret):
                Path(self._name).write_bytes(data)
            else:
                self._write_atomically(data)

    def _is_device(self) -> bool:
        """Whether this is a pipe or the like, which is written to but never replaced."""
        path = Path(self._name)
        return path.exists() and stat.S_IFMT(path.stat().st_mode) in (stat.S_IFIFO, stat.S_IFCHR)

    def _write_atomically(self, data: bytes) -> None:
        path = Path(os.path.realpath(self._name) if self._force else self._name)
        temporary = path.with_name(f".pydilithium-{os.urandom(8).hex()}")
        mode = 0o600 if self._secret else 0o666
        try:
            with open(temporary, "xb", opener=lambda p, flags: os.open(p, flags, mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if self._force:
                temporary.replace(path)
            else:
                _rename_without_replacing(temporary, path)
        except FileExistsError:
            raise self._exists() from None
        finally:
            temporary.unlink(missing_ok=True)

    def _exists(self) -> Failure:
        return Failure(f"{self._name} exists; use --force to replace it")


def _rename_without_replacing(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError as error:
        if error.errno not in _NO_HARD_LINKS:
            raise
        target.touch(0o600, exist_ok=False)  # On FAT and the like, reserve the name instead.
        source.replace(target)
