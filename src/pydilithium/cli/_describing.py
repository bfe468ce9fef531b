"""The commands `inspect` and `info`."""

from __future__ import annotations

import hashlib
import platform
from argparse import Namespace

from .. import __version__, _selection, backends
from .._errors import InvalidKey
from .._private_key import PrivateKey
from ..serialization import _loading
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
        found = _loading.find(data, _loading.PRIVATE_FIRST)
    except InvalidKey:
        signature, notation = _signatures.decode(data)
        if not (candidates := _signatures.parameter_sets(signature)):
            raise
        return {
            "type": f"signature, by its length of {len(signature)} bytes",
            "format": notation,
            "parameters": " or ".join(candidates),
        }
    key = found.key if password is None else found.unlock(lambda: password)
    fields: dict[str, object] = {
        "type": found.kind.value,
        "format": found.notation,
        "encryption": found.encrypted and found.encrypted.description,
        "form": found.layout,
    }
    if key is None:
        return fields | {"parameters": "unknown without --password-file or --password-env"}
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
            "cpu features": " ".join(_selection.feature_names(_selection.FEATURES)) or "none",
            "backends": " ".join(available),
        }
    )
    for name in _selection.BUILT:
        if "/" not in name and name not in available:
            missing = _selection.feature_names(_selection.assemble(name, _selection.FEATURES)[1])
            reason = f"needs {' '.join(missing)}" if missing else "failed its known-answer check"
            say_fields({"unavailable": f"{name} ({reason})"})
    say_fields({"in use": backends.current()})
    return Status.OK
