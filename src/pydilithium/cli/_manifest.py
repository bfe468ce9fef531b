"""Lists of digests, as GNU's `sha512sum` and `sha256sum` have them. Names are bytes."""

from __future__ import annotations

import codecs
import re
from collections.abc import Mapping
from io import BytesIO

NAME = b"SHA512SUMS"  # The one that is written.
HASHES = {NAME: "sha512", b"SHA256SUMS": "sha256"}
MAX_SIZE = 2**28  # Over a million files.

_ESCAPES = {b"\\": b"\\\\", b"\n": b"\\n", b"\r": b"\\r"}
_UNESCAPES = {escape: byte for byte, escape in _ESCAPES.items()}
_NEEDS_ESCAPE = re.compile(rb"[\\\n\r]")
_ESCAPE = re.compile(rb"\\.?")
_SECOND_LINE = re.compile(rb"\r\\?(?:[0-9a-fA-F]{64,128}[ \t]|SHA[0-9-]{3,5} ?\()")
_LINE = re.compile(rb"(?P<escaped>\\?)(?P<digest>[0-9a-fA-F]++)[ \t](?P<name>[^\0]+)")
_TAGGED_LINE = re.compile(
    rb"(?P<escaped>\\?)SHA(?:2-)?(?:256|512) ?\((?P<name>[^\0]+)\) ?= ?"
    rb"(?P<digest>[0-9a-fA-F]++)[ \t]*"
)


class MalformedManifest(ValueError):
    """Its messages quote nothing from the manifest."""


def encode(digests: Mapping[bytes, bytes]) -> bytes:
    lines = []
    for name in sorted(digests):
        spelled, escapes = _NEEDS_ESCAPE.subn(lambda found: _ESCAPES[found[0]], name)
        if name == b"-":  # sha512sum would read standard input.
            spelled = b"./-"
        lines.append(b"%s%s  %s\n" % (b"\\" * bool(escapes), digests[name].hex().encode(), spelled))
    return b"".join(lines)


def decode(data: bytes, own_name: bytes = NAME) -> dict[bytes, bytes]:
    """Each file's digest, by its name within the folder."""
    digests: dict[bytes, bytes] = {}
    reader = _LineReader(own_name)
    for number, line in enumerate(BytesIO(data.removeprefix(codecs.BOM_UTF8)), 1):
        if not line.strip() or line.startswith(b"#"):
            continue
        try:
            name, digest = reader.read(line.removesuffix(b"\n").removesuffix(b"\r").lstrip(b" \t"))
            if digests.setdefault(name, digest) != digest:
                raise MalformedManifest("gives a second digest for one file")
        except MalformedManifest as fault:
            raise MalformedManifest(f"line {number} {fault}") from None
    if not digests:
        raise MalformedManifest("it lists no file")
    return digests


class _LineReader:
    def __init__(self, own_name: bytes) -> None:
        self._own_names, self._hash_name = (own_name, own_name + b".sig"), HASHES[own_name]
        self._bits = int(self._hash_name.removeprefix("sha"))
        self._has_marks: bool | None = None

    def read(self, line: bytes) -> tuple[bytes, bytes]:
        if _SECOND_LINE.search(line):
            raise MalformedManifest(
                "ends in a carriage return alone; lines must end in a line feed"
            )
        fields = _LINE.fullmatch(line) or _TAGGED_LINE.fullmatch(line)
        if fields is None or 4 * len(fields["digest"]) != self._bits:
            raise MalformedManifest(
                f"is not {self._bits // 4} hex digits, two spaces and a name, in UTF-8, as "
                f"{self._hash_name}sum writes"
            )
        name = self._without_mark(fields["name"]) if fields.re is _LINE else fields["name"]
        if fields["escaped"]:
            name = _ESCAPE.sub(_unescape, name)
        parts = [part for part in name.split(b"/") if part not in (b"", b".")]
        if name.startswith(b"/") or b".." in parts or not parts:
            raise MalformedManifest("has a name that is not of a file inside the folder")
        if len(parts) == 1 and parts[0] in self._own_names:
            raise MalformedManifest("lists the manifest or its signature, which cannot match")
        return b"/".join(parts), bytes.fromhex(fields["digest"].decode())

    def _without_mark(self, name: bytes) -> bytes:
        """A space or star marks text or binary, unless the first line had no mark.

        That is the rule of coreutils, so no line names one file there and another here.
        """
        is_marked = len(name) > 1 and name[0] in b" *"
        if self._has_marks is None:
            self._has_marks = is_marked
        if self._has_marks and not is_marked:
            raise MalformedManifest("has one space before its name, where earlier lines have two")
        return name[1:] if self._has_marks else name


def _unescape(escape: re.Match[bytes]) -> bytes:
    if escape[0] not in _UNESCAPES:
        raise MalformedManifest(r"has an escape other than \\, \n or \r")
    return _UNESCAPES[escape[0]]
