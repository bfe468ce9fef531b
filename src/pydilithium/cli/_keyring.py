"""The keys whose signatures a command accepts: one, or those of `--keyring`."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from .._formats import finding, key_sets
from .._formats.records import PublicRecord
from ..errors import InvalidKey
from . import _files, _opening
from ._names import shown
from ._opening import Algorithm, Key
from ._terminal import Failure, concerning, warn


def trusted(options: Namespace) -> list[Key]:
    """Those that allow the command's context and pre-hash. There is at least one."""
    if not options.keyring:
        with _opening.open_key(options, finding.PUBLIC_FIRST) as key:
            key.check_mode(options.context, options.prehash)
            return [key]
    found = [key for name in options.keyring for key in _from_name(name, options.params)]
    usable, refusals = [], []
    for key in found:
        try:
            key.check_mode(options.context, options.prehash)
        except (Failure, ValueError) as refusal:
            refusals.append(refusal)
        else:
            usable.append(key)
    if not usable:
        raise Failure(f"no key in the keyring can be used: {refusals[0]}")
    return usable


def _from_name(name: str, params: Algorithm | None) -> list[Key]:
    with concerning(name):
        is_folder = name != _files.PIPE and Path(name).is_dir()
        paths = sorted(Path(name).iterdir()) if is_folder else []
        files = [str(path) for path in paths if not path.name.startswith(".") and path.is_file()]
    found = [] if is_folder else _from_file(name, params)
    for file in files:
        try:
            found += _from_file(file, params)
        except Failure as failure:  # Leaving a file out can only refuse more.
            warn(f"passed over {failure}")
    if not found:
        raise Failure(f"{shown(name)} holds no ML-DSA, Dilithium or composite public key")
    return found


def _from_file(name: str, params: Algorithm | None) -> list[Key]:
    data = _files.read_small(name, key_sets.MAX_SIZE, "a keyring")
    with concerning(name):
        try:
            records = key_sets.find(data)
        except InvalidKey as error:
            raw = _opening.find_raw(data, params, error)
            if not isinstance(raw.content, PublicRecord):
                raise InvalidKey("a keyring holds public keys, and no raw private key") from None
            return [_opening.to_key(name, raw.content)]
        return [
            _opening.to_key(name, record, None if kid == key_sets.default_kid(record) else kid)
            for kid, record in records.items()
        ]
