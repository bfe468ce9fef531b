"""A folder's manifest, and the signatures on it.

The first is MANIFEST.sig. A further one has the start of its key's fingerprint before `.sig`.
"""

from __future__ import annotations

import os
import re
from argparse import Namespace
from collections.abc import Collection
from contextlib import suppress

from .._formats.listing import MAX_SIZE
from . import _manifest, _notations, _shapes, _verifying
from ._folder import Folder
from ._messages import Message
from ._opening import Key
from ._terminal import Failure
from ._verifying import Verdict

MAX_FURTHER = 8  # Signatures by unknown keys cannot be checked, so only a few are passed over.
_DIGITS = 16
_MAX_TEXT_SIZE = 2**14  # Hex of the longest signature, with its line breaks.


class Release:
    """Its manifest is the first of `names` that is there, and is signed if any is."""

    def __init__(self, folder: Folder, names: tuple[bytes, ...] = tuple(_manifest.HASHES)) -> None:
        self.folder, present = folder, folder.top_names()
        signatures = {name: _signatures(name, present) for name in names}
        there = [name for name in names if name in present]
        self.name = max(there, key=lambda name: bool(signatures[name]), default=names[0])
        self.path, self.hash_name = folder.path(self.name), _manifest.HASHES[self.name]
        self.first = self.name + b".sig"
        self._signatures = signatures[self.name]

    def signature_name(self, key: Key) -> bytes:
        digits = key.fingerprint.partition(":")[2][:_DIGITS]
        return b"%s.%s.sig" % (self.name, digits.encode())

    def read(self) -> bytes:
        return self.folder.read(self.name, _manifest.MAX_SIZE)

    def listed(self, manifest: bytes) -> dict[bytes, bytes]:
        try:
            return _manifest.decode(manifest, self.name)
        except _manifest.MalformedManifest as fault:
            raise Failure(f"{self.path}: {fault}") from None

    def well_formed(self, but: Collection[bytes] = ()) -> list[bytes]:
        """The signature files that hold a signature and nothing else, by whichever key."""
        found = [n for n in self._signatures if n not in but and self._is_well_formed(n)]
        further = [name for name in found if name != self.first]
        return [name for name in found if name == self.first] + further[:MAX_FURTHER]

    def _is_well_formed(self, name: bytes) -> bool:
        with suppress(Failure):  # It is then an extra file, like any other.
            data = self.folder.read(name, _MAX_TEXT_SIZE)
            signature, notation = _notations.decode(data)
            written = _notations.encode(signature, notation)
            is_bare = notation == "raw" or b"".join(data.split()) == written.strip()
            return is_bare and _shapes.is_signature(signature)
        return False

    def check(
        self, manifest: bytes, trusted: list[Key], options: Namespace
    ) -> tuple[Verdict, list[bytes], list[bytes]]:
        """The verdict, the signatures that passed, and those that are left to other keys."""
        message = Message(self.path, manifest)
        named = {self.signature_name(key): key for key in trusted}
        own = (name for name in self._signatures if name in named and self._is_well_formed(name))
        trials = {name: [named[name]] for name in own}
        if not trials or os.path.lexists(self.folder.path(self.first)):
            trials[self.first] = trusted
        data = {name: self.folder.read(name, MAX_SIZE) for name in trials}
        verdicts = {
            name: _verifying.check(message, data[name], keys, options, explains=False)
            for name, keys in trials.items()
        }
        passed = [name for name in verdicts if verdicts[name].signer]
        if not passed:
            name = next(iter(trials))
            return _verifying.check(message, data[name], trials[name], options), [], []
        return verdicts[passed[0]], passed, self.well_formed(but=[*passed, *named])


def _signatures(manifest: bytes, present: list[bytes]) -> list[bytes]:
    pattern = re.compile(rb"%s(?:\.[0-9a-f]{%d})?\.sig" % (manifest, _DIGITS))
    return sorted(filter(pattern.fullmatch, present))
