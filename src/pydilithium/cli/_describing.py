"""The commands `inspect` and `info`."""

from __future__ import annotations

import platform
from argparse import Namespace

from .. import __version__, _loading, backends
from .._formats.records import Entry, Locked, PrivateRecord
from .._native import selection
from ..errors import InvalidKey
from . import _diagnosis, _files, _notations, _opening, _passwords, _shapes
from ._opening import Algorithm
from ._terminal import Status, concerning, for_each_file, say, say_fields


def inspect(options: Namespace) -> Status:
    _files.claim_streams(options.password_file, *options.files)
    password = _passwords.source(options).read()

    def inspect_file(name: str) -> Status:
        with concerning(name):
            fields = _describe(name, _files.read_small(name), password, options.params)
        say(name)
        say_fields(fields, indent="  ")
        return Status.OK

    return for_each_file(options.files, inspect_file)


def _describe(
    name: str, data: bytes, password: bytes | None, params: Algorithm | None
) -> dict[str, object]:
    try:
        entries = _opening.listed(data, params)
        entry = _loading.one_key(entries)
        if isinstance(entry.content, InvalidKey):
            raise entry.content
    except InvalidKey:
        if (described := _describe_signature(data)) is None:
            raise
        return described
    fields: dict[str, object] = {"type": entry.kind, "format": entry.notation}
    if isinstance(entry.content, Locked):
        fields["encryption"] = entry.content.description
        if password is None and entry.content.needs_password():
            return fields | {"parameters": "unknown without --password-file or --password-env"}
    entry = _loading.unlock(entry, _loading.given(password))
    if isinstance(entry.content, PrivateRecord):
        fields["form"] = entry.content.layout
    with _opening.to_key(name, entry) as key:
        _opening.check_params(key, params)
        fields |= {"parameters": key.title, "fingerprint": key.fingerprint}
        own = key.algorithm, key.public.to_bytes(), key.prehash
    return fields | _describe_certificate([entry, *(e for e in entries if e.content == own)])


def _describe_certificate(entries: list[Entry]) -> dict[str, object]:
    """The first certificate among these, if there is one."""
    certificate = next((entry.certificate for entry in entries if entry.certificate), None)
    if certificate is None:
        return {}
    (start, end), usages = certificate.dates, certificate.usages
    return {
        "subject": str(certificate.subject),
        "issuer": str(certificate.issuer),
        "valid from": start,
        "valid until": end,
        "usage": "any" if usages is None else ", ".join(usages) or "none",
        "warning": certificate.objection(),
    }


def _describe_signature(data: bytes) -> dict[str, object] | None:
    signature, notation = _notations.decode(data)
    kind = f"signature, by its length of {len(signature)} bytes"
    if candidates := _shapes.parameter_sets(signature):
        return {"type": kind, "format": notation, "parameters": " or ".join(map(str, candidates))}
    if params := _shapes.composite_half(signature):
        shape = f"{params} and {len(signature) - params.signature_size} more bytes"
        kind = "composite signature, by its form"
        return {"type": kind, "format": notation, "parameters": shape}
    if cause := _diagnosis.of_format(data) or _diagnosis.without_key(data):
        raise InvalidKey(f"not a key or a bare signature: {cause}") from None
    return None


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
    say_fields(selection.kernel_names(backends.current()), indent="  ")
    return Status.OK
