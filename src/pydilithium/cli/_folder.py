"""The files under a folder, listed and hashed without following any link.

A name is bytes, relative to the folder, with / between its parts.
"""

from __future__ import annotations

import hashlib
import os
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .._message import file_chunks
from . import _files
from ._files import Identity
from ._names import shown
from ._terminal import Failure, concerning

# Should a file be swapped after it is listed, these keep a link or a pipe from being opened.
_CAUTIOUS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)

Examine = Callable[[bytes, bytes], None]  # Takes a file's name and first chunk, and may fail.


class File(NamedTuple):
    size: int
    identity: Identity


class Folder:
    def __init__(self, name: str) -> None:
        with concerning(name):
            if not stat.S_ISDIR(Path(name).stat().st_mode):
                raise Failure(f"{shown(name)} is not a folder; sign and verify take single files")
        self._name = name
        self._prefix = os.fsencode(name.rstrip("/" + os.sep)) + b"/"
        self.files: dict[bytes, File] = {}
        self.links: dict[bytes, bytes] = {}  # To the file in `files` that each leads to.
        self.others: dict[bytes, str] = {}  # To what each is.

    def path(self, name: bytes) -> str:
        return os.fsdecode(self._prefix + name)

    def top_names(self) -> list[bytes]:
        with concerning(self._name):
            return os.listdir(self._prefix)

    def read(self, name: bytes, limit: int) -> bytes:
        """The whole of a regular file directly in the folder."""
        listed = self.look_up(name)
        if listed.size > limit:
            raise Failure(f"{self.path(name)} is over the limit of {limit >> 20} MiB")
        with self._open(name, listed) as file:
            return file.read(listed.size)

    def look_up(self, name: bytes) -> File:
        """A regular file directly in the folder."""
        with concerning(self.path(name)):
            status = os.lstat(self.path(name))
        if not stat.S_ISREG(status.st_mode):
            raise Failure(f"{self.path(name)} must be a regular file, and not a link")
        return _to_file(status)

    def scan(self, left_out: Collection[bytes]) -> None:
        folders, targets, pending = {b""}, {}, [b""]
        while pending:
            parent = pending.pop()
            with concerning(self.path(parent)), os.scandir(self._prefix + parent) as entries:
                for entry in entries:
                    name = parent + entry.name
                    if name in left_out:
                        continue
                    status = os.lstat(entry.path)  # On Windows, an entry's own has no identity.
                    if stat.S_ISREG(status.st_mode):
                        self.files[name] = _to_file(status)
                    elif stat.S_ISLNK(status.st_mode):
                        target = os.readlink(entry.path)  # Path would tidy it.
                        targets[name] = target.replace(os.sep.encode(), b"/")
                    elif stat.S_ISDIR(status.st_mode) and not _is_junction(status):
                        folders.add(name)
                        pending.append(name + b"/")
                    else:
                        self.others[name] = "not a file, a folder or a symbolic link"
        for name in targets:
            end: bytes | None = name
            for _ in range(_files.MAX_LINKS):
                if end is None or end not in targets:
                    break
                end = _step(end, targets[end], folders)
            if end is not None and end in self.files:
                self.links[name] = end
            else:
                self.others[name] = "a link that is not a relative path to a file in the folder"

    @contextmanager
    def _open(self, name: bytes, listed: File) -> Iterator[BinaryIO]:
        path = self.path(name)
        with concerning(path), open(path, "rb", buffering=0, opener=_open_cautiously) as file:
            if _to_file(os.fstat(file.fileno())) != listed:
                raise Failure(f"{path} changed while the folder was being read")
            yield file

    def digests(
        self,
        names: Collection[bytes],
        hash_name: str,
        *,
        quiet: bool = False,
        examine: Examine | None = None,
    ) -> tuple[dict[bytes, bytes], dict[bytes, Failure]]:
        """Those of files and of links to them, and why any has none."""
        ends = {name: self.links.get(name, name) for name in names}
        files = {end: self.files[end] for end in ends.values()}
        digests, failures = {}, {}
        total = sum(file.size for file in files.values())
        with _files.progress(self._name, total, quiet=quiet) as advance:
            for name, listed in files.items():
                hasher = hashlib.new(hash_name)
                try:
                    with self._open(name, listed) as file:
                        for number, chunk in enumerate(file_chunks(file)):
                            if examine and number == 0:
                                examine(name, chunk)
                            hasher.update(chunk)
                            advance(len(chunk))
                    digests[name] = hasher.digest()
                except Failure as failure:
                    failures[name] = failure
        return (
            {name: digests[end] for name, end in ends.items() if end in digests},
            {name: failures[end] for name, end in ends.items() if end in failures},
        )


def _to_file(status: os.stat_result) -> File:
    return File(status.st_size, (status.st_dev, status.st_ino))


def _is_junction(status: os.stat_result) -> bool:
    """Windows's other kind of link, which passes for a folder."""
    return getattr(status, "st_reparse_tag", 0) == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", None)


def _open_cautiously(path: str, flags: int) -> int:
    return os.open(path, flags | _CAUTIOUS)


def _step(link: bytes, target: bytes, folders: set[bytes]) -> bytes | None:
    """Where a link leads, if the way stays among these folders. The disk is not asked."""
    if target.startswith(b"/"):
        return None
    here = link.rpartition(b"/")[0]
    for part in target.split(b"/"):
        if here not in folders or (part == b".." and not here):
            return None
        if part == b"..":
            here = here.rpartition(b"/")[0]
        elif part not in (b"", b"."):
            here = here + b"/" + part if here else part
    return here
