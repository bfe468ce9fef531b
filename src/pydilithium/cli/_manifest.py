"""SHA512SUMS, as GNU's `sha512sum` writes and reads it. Names are bytes, as the system has them."""

from __future__ import annotations

import codecs
import re
from collections.abc import Mapping
from io import BytesIO

NAME = "SHA512SUMS"
SIGNATURE_NAME = f"{NAME}.sig"
OWN_NAMES = (NAME.encode(), SIGNATURE_NAME.encode())
MAX_SIZE = 2**28  # Over a million files.

_ESCAPES = {b"\\": b"\\\\", b"\n": b"\\n", b"\r": b"\\r"}
_UNESCAPES = {escape: byte for byte, escape in _ESCAPES.items()}
_NEEDS_ESCAPE = re.compile(rb"[\\\n\r]")
_ESCAPE = re.compile(rb"\\.?")
_SECOND_LINE = re.compile(rb"\r\\?(?:[0-9a-fA-F]{128} |SHA512 \()")
_LINE = re.compile(rb"(?P<escaped>\\?)(?P<digest>[0-9a-fA-F]{128}) [ *](?P<name>[^\0]+)")
_TAGGED_LINE = re.compile(
    rb"(?P<escaped>\\?)SHA512 \((?P<name>[^\0]+)\) = (?P<digest>[0-9a-fA-F]{128})"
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


def decode(data: bytes) -> dict[bytes, bytes]:
    """Each file's digest, by its name within the folder."""
    digests: dict[bytes, bytes] = {}
    for number, line in enumerate(BytesIO(data.removeprefix(codecs.BOM_UTF8)), 1):
        if not line.strip() or line.startswith(b"#"):
            continue
        try:
            name, digest = _entry(line.removesuffix(b"\n").removesuffix(b"\r").lstrip(b" \t"))
            if digests.setdefault(name, digest) != digest:
                raise MalformedManifest("gives a second digest for one file")
        except MalformedManifest as fault:
            raise MalformedManifest(f"line {number} {fault}") from None
    if not digests:
        raise MalformedManifest("it lists no file")
    return digests


def _entry(line: bytes) -> tuple[bytes, bytes]:
    if _SECOND_LINE.search(line):
        raise MalformedManifest("ends in a carriage return alone; lines must end in a line feed")
    fields = _LINE.fullmatch(line) or _TAGGED_LINE.fullmatch(line)
    if fields is None:
        raise MalformedManifest(
            "is not 128 hex digits, two spaces and a name, in UTF-8, as sha512sum writes"
        )
    name = _ESCAPE.sub(_unescape, fields["name"]) if fields["escaped"] else fields["name"]
    parts = [part for part in name.split(b"/") if part not in (b"", b".")]
    if name.startswith(b"/") or b".." in parts or not parts:
        raise MalformedManifest("has a name that is not of a file inside the folder")
    if len(parts) == 1 and parts[0] in OWN_NAMES:
        raise MalformedManifest("lists the manifest or its signature, which cannot match")
    return b"/".join(parts), bytes.fromhex(fields["digest"].decode())


def _unescape(escape: re.Match[bytes]) -> bytes:
    if escape[0] not in _UNESCAPES:
        raise MalformedManifest(r"has an escape other than \\, \n or \r")
    return _UNESCAPES[escape[0]]
