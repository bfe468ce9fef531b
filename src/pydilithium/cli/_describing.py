"""The commands `inspect` and `info`."""

from __future__ import annotations

import hashlib
import platform
from argparse import Namespace

from .. import __version__, _loading, backends
from .._formats import finding
from .._formats.encryption import EncryptedKey, Locked
from .._formats.records import PrivateRecord
from .._native import selection
from ..errors import InvalidKey
from ..keys import PrivateKey
from . import _files, _passwords, _signatures
from ._terminal import Status, concerning, for_each_file, say, say_fields


def inspect(options: Namespace) -> Status:
    _files.claim_streams(options.password_file, *options.files)
    password = _passwords.supplied(options)

    def inspect_file(name: str) -> Status:
        with concerning(name):
            fields = _describe(_files.read_small(name), password)
        say(name)
        say_fields(fields, indent="  ")
        return Status.OK

    return for_each_file(options.files, inspect_file)


def _describe(data: bytes, password: bytes | None) -> dict[str, object]:
    try:
        found = finding.find(data, finding.PRIVATE_FIRST)
    except InvalidKey:
        signature, notation = _signatures.decode(data)
        if not (candidates := _signatures.parameter_sets(signature)):
            raise
        return {
            "type": f"signature, by its length of {len(signature)} bytes",
            "format": notation,
            "parameters": " or ".join(candidates),
        }
    fields: dict[str, object] = {"type": found.kind.value, "format": found.notation}
    if isinstance(found.content, EncryptedKey | Locked):
        fields["encryption"] = found.content.description
        if password is None:
            return fields | {"parameters": "unknown without --password-file or --password-env"}
    record = _loading.unlock(found, _loading.given(password))
    if isinstance(record, PrivateRecord):
        fields["form"] = record.layout
    key = _loading.to_key(record)
    public = key.public_key() if isinstance(key, PrivateKey) else key
    fingerprint = hashlib.sha256(public.to_der()).hexdigest()
    return fields | {"parameters": key.params, "fingerprint": f"sha256:{fingerprint}"}


def info(options: Namespace) -> Status:
    available = backends.available()
    say_fields(
        {
            "version": __version__,
            "python": f"{platform.python_implementation()} {platform.python_version()}",
            "machine": platform.machine(),
            "cpu features": " ".join(selection.feature_names(selection.FEATURES)) or "none",
            "backends": " ".join(available),
        }
    )
    for name in selection.BUILT:
        if "/" not in name and name not in available:
            missing = selection.missing_features(name)
            reason = f"needs {' '.join(missing)}" if missing else "failed its known-answer check"
            say_fields({"unavailable": f"{name} ({reason})"})
    say_fields({"in use": backends.current()})
    return Status.OK
