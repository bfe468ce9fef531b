"""Which files hold a private key, so that none is replaced or published by mistake."""

from __future__ import annotations

import re
from contextlib import suppress

from .. import _loading
from .._formats import listing, raw
from .._formats.records import Entry, Kind, Locked, PrivateRecord
from ..errors import InvalidKey
from . import _opening
from ._opening import Key, KeyFile
from ._terminal import Failure, warn

_JAVA_STORES = b"\xfe\xed\xfe\xed", b"\xce\xce\xce\xce"
# A seed, and then an Ed25519 key, an Ed448 key, or the DER of an EC or RSA key.
_RAW_COMPOSITE = re.compile(
    rb".{32}(?:.{32}|.{57}|\x30(?:\x82.|\x81)?.\x02\x01[\0\1].{32,2400})", re.DOTALL
)
_LINES = re.compile(rb"[\t\r -~]*+\n[\s -~]*+")
_BARE_TEXT = re.compile(rb"""(?:[\xbb\xbf\xef\xfe\xff\w\s+/=:"'-]++|\#.*+)++""")


def kind_in(data: bytes) -> str | None:
    """What in this file is, or may be, a private key of any algorithm."""
    if data.startswith(_JAVA_STORES):
        return "holds a Java key store"
    for entry in listing.entries(data):
        if entry.kind in (Kind.PRIVATE, Kind.ENCRYPTED):
            return "holds a private key"
        if entry.kind is Kind.BUNDLE:
            return f"holds a {entry.kind}"
        if entry.is_raw and _has_secret_size(entry.data):
            return "has the size of a raw private key"
    return None


def _has_secret_size(data: bytes) -> bool:
    if _LINES.fullmatch(data):  # Under one seed in 2^40 is such text.
        return False
    return raw.kind_of(data) not in (None, Kind.PUBLIC) or bool(_RAW_COMPOSITE.fullmatch(data))


def refuse_copy(name: str, data: bytes, key: Key, source: KeyFile) -> None:
    """Fails if the file that starts with `data` holds `key`, which was read from `source`."""
    if (source.data.strip() or source.data) in data or (
        _may_hold_a_key(data)
        and any(_is_copy(name, entry, key, source) for entry in listing.entries(data))
    ):
        raise Failure(f"{name} holds the signing key")


def _may_hold_a_key(data: bytes) -> bool:
    """Spares most files the key reader, which takes far longer than their hash."""
    if listing.DER_START.match(data) or _has_secret_size(data):
        return True
    text = data.replace(b"\0", b"") if b"\0" in data[:4] else data  # UTF-16 too.
    return b"PRIVATE KEY" in text or b'"priv"' in text or bool(_BARE_TEXT.fullmatch(text))


def _is_copy(name: str, entry: Entry, key: Key, source: KeyFile) -> bool:
    if isinstance(entry.content, Locked):
        try:
            entry = _loading.unlock(entry, _loading.given(source.password))
        except (InvalidKey, ImportError):
            warn(f"{name} is locked, and may hold a private key")
            return False
    with suppress(InvalidKey):
        if entry.is_raw:
            entry = _opening.from_raw(entry, key.algorithm)
        if isinstance(record := entry.content, PrivateRecord) and record.params == key.algorithm:
            with _opening.to_key(name, entry) as found:
                return found.public == key.public
    return False
