"""What is signed: a file, a stream or bytes, read in chunks, and again where that is possible."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Sequence
from typing import Any

from .._message import HASHES
from . import _files
from ._terminal import Failure

_KEPT_SIZE = 2**22  # Of a stream, which cannot be opened twice.


class Message:
    def __init__(self, name: str, content: bytes | None = None, *, quiet: bool = False) -> None:
        self.name, self._content, self._quiet = name, content, quiet
        self.size: int | None = None if content is None else len(content)  # Known once it is read.
        self._was_opened = False

    @property
    def can_be_read(self) -> bool:
        if self._content is not None or not self._was_opened:
            return True
        name = self.name
        return name != _files.PIPE and _files.descriptor(name) is None and os.path.isfile(name)

    def chunks(self) -> Iterator[bytes]:
        if self._content is not None:
            yield self._content
            return
        if not self.can_be_read:
            raise Failure(
                f"{self.name}: trying these composite keys takes several readings, and a stream "
                f"of over {_KEPT_SIZE >> 20} MiB allows one; save it as a file"
            )
        self._was_opened, size, kept = True, 0, []
        for chunk in _files.stream(self.name, quiet=self._quiet):
            size += len(chunk)
            if size <= _KEPT_SIZE:
                kept.append(chunk)
            yield chunk
        self.size = size
        if size <= _KEPT_SIZE:
            self._content = b"".join(kept)

    def feed(self, hashers: Sequence[Any]) -> None:
        """Updates them all in one reading."""
        for chunk in self.chunks():
            for hasher in hashers:
                hasher.update(chunk)

    def digest(self, hash_name: str) -> bytes:
        hasher = hashlib.new(hash_name)
        self.feed([hasher])
        return finish(hasher, hash_name)


def finish(hasher: Any, hash_name: str) -> bytes:
    """The digest, with the length that FIPS 204 gives to SHAKE."""
    size = (HASHES[hash_name][1],) if hash_name.startswith("shake") else ()
    return bytes(hasher.digest(*size))
