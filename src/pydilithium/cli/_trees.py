"""The commands `sign-tree` and `verify-tree`."""

from __future__ import annotations

import os
import unicodedata
from argparse import Namespace
from collections.abc import Collection

from .._formats.listing import MAX_SIZE
from . import _files, _keyring, _manifest, _signing, _verifying
from ._folder import Folder
from ._manifest import OWN_NAMES
from ._messages import Message
from ._output import Output
from ._terminal import Failure, Status, report, warn


def sign_tree(options: Namespace) -> Status:
    _files.claim_streams(options.key, options.password_file)
    secrets = _files.identities(options.key, options.password_file)
    folder = Folder(options.folder)
    outputs = []
    for name in OWN_NAMES:
        if os.path.lexists(folder.path(name)):
            folder.look_up(name)  # --force would write through a link.
        outputs.append(Output(folder.path(name), force=options.force, binary=False, inputs=secrets))

    with _signing.open_signer(options) as key:
        folder.scan(OWN_NAMES)
        _check_signable(folder, options.folder, secrets)
        digests, failures = _hash(folder, [*folder.files, *folder.links], options.folder, False)
        if failures:
            raise next(iter(failures.values()))
        manifest = _manifest.encode(digests)
        if len(manifest) > _manifest.MAX_SIZE:
            raise Failure(f"the manifest would be over {_manifest.MAX_SIZE >> 20} MiB")
        signature = _signing.signature_of(Message(_manifest.NAME, manifest), key, options)
    for output, content in zip(outputs, (manifest, signature), strict=True):
        output.write(content)
    return Status.OK


def _check_signable(folder: Folder, name: str, secrets: set[_files.Identity]) -> None:
    for other in sorted(folder.others):
        report(Failure(f"{folder.path(other)} is {folder.others[other]}"))
    if folder.others:
        raise Failure("nothing was signed; remove each of these, or put a copy in its place")
    if not folder.files:
        raise Failure(f"{name} holds no file to sign")
    for each, file in folder.files.items():
        if file.identity in secrets:
            warn(f"{folder.path(each)} is the private key or its password; do not publish it")


def _hash(
    folder: Folder, names: Collection[bytes], label: str, quiet: bool
) -> tuple[dict[bytes, bytes], dict[bytes, Failure]]:
    """The digests of files and of links to them, and why any could not be read."""
    ends = {name: folder.links.get(name, name) for name in names}
    files = dict.fromkeys(ends.values())
    digests, failures = {}, {}
    total = sum(folder.files[name].size for name in files)
    with _files.progress(label, total, quiet=quiet) as advance:
        for name in files:
            try:
                digests[name] = folder.digest(name, advance)
            except Failure as failure:
                failures[name] = failure
    return (
        {name: digests[end] for name, end in ends.items() if end in digests},
        {name: failures[end] for name, end in ends.items() if end in failures},
    )


def verify_tree(options: Namespace) -> Status:
    _files.claim_streams(options.key, options.password_file, *options.keyring)
    folder = Folder(options.folder)
    trusted = _keyring.trusted(options)
    manifest_name, signature_name = OWN_NAMES
    path = folder.path(manifest_name)
    manifest = _read(folder, manifest_name, _manifest.MAX_SIZE)  # Once: it cannot then change.
    signature = _read(folder, signature_name, MAX_SIZE)
    verdict = _verifying.check(Message(path, manifest), signature, trusted, options)
    _verifying.tell(options, f"{path}: {verdict.line(options)}")
    document = {"folder": options.folder, **verdict.fields()}
    if verdict.signer is None:
        _verifying.tell_scripts(options, document)
        return Status.INVALID

    try:
        listed = _manifest.decode(manifest)
    except _manifest.MalformedManifest as fault:
        raise Failure(f"{path}: {fault}") from None
    faults = _compare(folder, listed, options)
    for kind, names in faults.items():
        for name in names:
            _verifying.tell(options, f"{kind}: {folder.path(name)}")
    if set(map(_loosely, faults["missing"])) & set(map(_loosely, faults["extra"])):
        warn("some missing and extra names differ only in case, Unicode form or outer white space")
    counts = ", ".join(f"{len(names)} {kind}" for kind, names in faults.items() if names)
    result = f"FAILED: {counts}" if counts else f"OK, every file matches ({len(listed):,})"
    _verifying.tell(options, f"{options.folder}: {result}")
    document |= {"valid": not counts, "reason": counts or None, "listed": len(listed)}
    document |= {kind: list(map(os.fsdecode, names)) for kind, names in faults.items()}
    _verifying.tell_scripts(options, document)
    return Status.ERROR if faults["unreadable"] else Status.INVALID if counts else Status.OK


def _loosely(name: bytes) -> str:
    return unicodedata.normalize("NFC", os.fsdecode(name)).casefold().strip()


def _read(folder: Folder, name: bytes, limit: int) -> bytes:
    listed = folder.look_up(name)
    if listed.size > limit:
        raise Failure(f"{folder.path(name)} is over the limit of {limit >> 20} MiB")
    with folder.open(name, listed) as file:
        return file.read(listed.size)


def _compare(
    folder: Folder, listed: dict[bytes, bytes], options: Namespace
) -> dict[str, list[bytes]]:
    """The manifest's names are only looked up among those found, and never opened."""
    folder.scan(OWN_NAMES)
    present = folder.files.keys() | folder.links.keys() | folder.others.keys()
    readable = [name for name in listed if name in folder.files or name in folder.links]
    digests, failures = _hash(folder, readable, options.folder, options.quiet)
    for failure in failures.values():
        report(failure)
    checked = (listed.keys() & present) - failures.keys()
    return {
        "changed": sorted(name for name in checked if digests.get(name) != listed[name]),
        "missing": sorted(listed.keys() - present),
        "extra": sorted(present - listed.keys()),
        "unreadable": sorted(failures),
    }
