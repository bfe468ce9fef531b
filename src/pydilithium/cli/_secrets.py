"""Which files hold a private key, so that none is replaced or published by mistake."""

from __future__ import annotations

import re
from base64 import b64encode, urlsafe_b64encode
from binascii import hexlify
from contextlib import suppress

from .. import _loading
from .._formats import listing, pkcs8, raw, texts
from .._formats.records import Entry, Kind, Locked, PrivateRecord
from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import _opening
from ._opening import Key, KeyFile
from ._terminal import warn

_JAVA_STORES = b"\xfe\xed\xfe\xed", b"\xce\xce\xce\xce"
# A seed, and then an Ed25519 key, an Ed448 key, or the DER of an EC or RSA key.
_RAW_COMPOSITE = re.compile(
    rb".{32}(?:.{32}|.{57}|\x30(?:\x82.|\x81)?.\x02\x01[\0\1].{32,2400})", re.DOTALL
)
_MARKED_SECRET = re.compile(r'PRIVATE KEY-----|"priv\\?"\s*:\s*\\?"')
_PEM_LINE = 64  # The first line of a seed's PEM holds 26 of its bytes.
_LINES = re.compile(rb"[\t\r -~]*+\n[\s -~]*+")
_BARE_TEXT = re.compile(rb"""(?:[\xbb\xbf\xef\xfe\xff\w\s+/=:"'-]++|\#.*+)++""")


def kind_in(data: bytes) -> str | None:
    """What in this file is, or may be, a private key of any algorithm."""
    if data.startswith(_JAVA_STORES):
        return "holds a Java key store"
    if _MARKED_SECRET.search(texts.to_text(data)):  # Even if it is damaged or commented out.
        return "holds a private key"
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
    kinds = {raw.kind_of(data.removesuffix(ending)) for ending in (b"", b"\n", b"\r\n")}
    return bool(kinds - {None, Kind.PUBLIC} or _RAW_COMPOSITE.fullmatch(data))


def spellings(key: Key, source: KeyFile) -> set[bytes]:
    """Bytes that show the key inside any other file, such as an archive or a file of settings."""
    found = {source.data.strip() or source.data, b64encode(source.data)[:-4]}
    record = key.entry.record if key.entry else None
    if isinstance(record, PrivateRecord) and (seed := record.seed):
        found |= {encode(seed).rstrip(b"=") for encode in (hexlify, b64encode, urlsafe_b64encode)}
        if isinstance(record.params, ParameterSet):
            der = pkcs8.to_der(record.params, seed, None, None, record.prehash)
            found |= {der, b64encode(der)[:_PEM_LINE]}
    return found


def holds(name: str, data: bytes, key: Key, source: KeyFile) -> bool:
    """Whether the key reader finds `key`, which came from `source`, in the start of a file."""
    entries = listing.entries(data) if _may_hold_a_key(data) else ()
    return any(_is_copy(name, entry, key, source) for entry in entries)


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
