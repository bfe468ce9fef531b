"""The keys whose signatures a command accepts: one, or those of `--keyring`."""

from __future__ import annotations

import os
from argparse import Namespace

from .. import _loading
from .._formats import listing
from .._formats.records import Entry, Kind
from ..errors import InvalidKey
from . import _files, _opening
from ._names import shown
from ._opening import Algorithm, Key
from ._terminal import Failure, concerning, warn


def trusted(options: Namespace) -> list[Key]:
    """Those that allow the command's set, context and pre-hash. There is at least one."""
    if not options.keyring:
        with _opening.KeyFile(options, options.key).open(may_stand_in=True) as key:
            _check_certificate(key)
            key.check_mode(options.context, options.prehash)
            return [key]
    usable, refusals = [], []
    for key in _keys(options.keyring, options.params):
        try:
            _check_certificate(key)
        except Failure as refusal:
            warn(f"passed over {refusal}")
            refusals.append(f"{key.name} holds a certificate that cannot verify")
            continue
        try:
            _opening.check_params(key, options.params)
            key.check_mode(options.context, options.prehash)
        except (Failure, ValueError) as refusal:
            refusals.append(str(refusal))
        else:
            usable.append(key)
    if not usable:
        cause = refusals[0] if refusals else "each may be an issuer, is damaged or is commented out"
        raise Failure(f"no key in the keyring can be used: {cause}")
    return usable


def _check_certificate(key: Key) -> None:
    with concerning(key.name):
        if key.entry and (objection := key.entry.objection()):
            raise InvalidKey(f"{objection}; to trust its key all the same, take it out with pubkey")


def _keys(names: list[str], params: Algorithm | None) -> list[Key]:
    """A chain may be spread over several files, so its issuers are looked for among all."""
    found = [pair for name in names for pair in _from_name(name, params)]
    with concerning("the keyring"):
        counted = set(map(id, _loading.trusted([entry for _, entry in found])))
    keys = []
    for file, entry in found:
        if id(entry) in counted:
            with concerning(file):
                keys.append(_opening.to_key(file, entry))
    return keys


def _from_name(name: str, params: Algorithm | None) -> list[tuple[str, Entry]]:
    first = None
    with concerning(name):
        if name != _files.PIPE and os.path.isdir(name):
            visible = (each for each in sorted(os.listdir(name)) if not each.startswith("."))
            files = filter(os.path.isfile, (os.path.join(name, each) for each in visible))
            found = [(file, entry) for file in files for entry in _from_folder(file)]
        else:
            data = _read(name)
            first = next(listing.entries(data, listing.MAX_SET_SIZE), None)
            entries = _from_raw(first, params) if first and first.is_raw else _from_set(data)
            found = [(name, entry) for entry in entries]
    if not found:
        cause = f": {first.content}" if first and isinstance(first.content, InvalidKey) else ""
        raise Failure(f"{shown(name)} holds no ML-DSA, Dilithium or composite public key{cause}")
    return found


def _from_folder(file: str) -> list[Entry]:
    """No file here becomes a key by its length."""
    try:
        data = _read(file)
    except Failure as failure:
        warn(f"passed over {failure}")
        return []
    try:
        entries = _from_set(data)
    except _loading.SecretInSet as error:
        raise Failure(f"{file}: {error}") from None
    except InvalidKey as error:
        warn(f"passed over {file}: {error}")
        return _loading.refused_entries(data)
    if not entries:
        warn(f"passed over {file}: it holds no key that counts")
    return entries


def _read(name: str) -> bytes:
    return _files.read_small(name, listing.MAX_SET_SIZE, "a keyring")


def _from_set(data: bytes) -> list[Entry]:
    entries = _loading.set_entries(data)
    _loading.by_kid(entries)  # Refuses a kid that names two keys.
    return entries


def _from_raw(entry: Entry, params: Algorithm | None) -> list[Entry]:
    if (entry := _opening.from_raw(entry, params)).kind is not Kind.PUBLIC:
        raise InvalidKey("a keyring holds public keys, and no raw private key")
    return [entry]
