"""The certificates that `convert` carries along with a private key."""

from __future__ import annotations

from collections.abc import Iterator

from .._formats import jwk, pem
from .._formats.records import Kind
from ..errors import InvalidKey
from ._opening import Key, KeyFile
from ._terminal import Failure

_KEY_ONLY = "to write the key alone, add --key-only"


def kept(file: KeyFile, key: Key, notation: str) -> bytes:
    """What follows the key in the output. A JSON Web Key passes its own on to another."""
    members = key.entry.members if key.entry and notation != "jwk" else None
    try:
        found = [*_from_entries(file), *jwk.certificates(members)]
    except InvalidKey as error:
        raise Failure(f"{file.name}: cannot keep its certificates: {error}; {_KEY_ONLY}") from None
    if found and notation != "pem":
        raise Failure(
            f"{file.name} also holds certificates, which --format {notation} cannot; "
            f"use --format pem or, {_KEY_ONLY}"
        )
    return b"".join(pem.armour("CERTIFICATE", each) for each in found)


def _from_entries(file: KeyFile) -> Iterator[bytes]:
    for entry in file.entries:
        if entry.kind in (Kind.CERTIFICATE, Kind.CHAIN):
            if entry.certificate is None:
                raise InvalidKey(str(entry.content))
            yield entry.data
        elif entry.kind is Kind.BUNDLE:
            from .._formats.pkcs12 import Bundle

            assert isinstance(entry.content, Bundle)  # It is the file's one secret, and it opened.
            yield from entry.content.certificates(file.password or b"")


def left_out(key: Key) -> Key:
    """Only a JSON Web Key would pass them on by itself."""
    if key.entry is None or key.entry.members is None:
        return key
    members = {name: value for name, value in key.entry.members.items() if name != "x5c"}
    return key._replace(entry=key.entry._replace(members=members))
