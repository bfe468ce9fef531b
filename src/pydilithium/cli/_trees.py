"""The commands `sign-tree` and `verify-tree`."""

from __future__ import annotations

import os
import unicodedata
from argparse import Namespace
from collections.abc import Collection

from . import _files, _keyring, _manifest, _output, _secrets, _signing, _verifying
from ._folder import Examine, Folder
from ._messages import Message
from ._opening import Key, KeyFile
from ._output import Output
from ._release import MAX_FURTHER, Release
from ._terminal import PROGRAM, Failure, Status, note, report, warn

_Faults = dict[str, list[bytes]]


def sign_tree(options: Namespace) -> Status:
    _files.claim_streams(options.key, options.password_file)
    folder, secrets = Folder(options.folder), _files.identities(options.key, options.password_file)
    release = Release(folder) if options.add else Release(folder, (_manifest.NAME,))
    if not options.add:  # Ahead of any prompt.
        if os.path.lexists(folder.path(release.first)) and not options.force:
            raise Failure(
                f"{folder.path(release.first)} exists; use --force to sign the folder anew, or "
                "--add to give it a further signature"
            )
        _destination(folder, release.first, options)
    source = KeyFile(options, options.key)

    def examine(name: bytes, start: bytes) -> None:
        path = folder.path(name)
        if folder.files[name].identity in secrets:
            raise Failure(f"{path} is the signing key or its password")
        if any(each in start for each in spellings) or _secrets.holds(path, start, key, source):
            raise Failure(f"{path} holds the signing key")

    with _signing.open_signer(source, options) as key:
        spellings = _secrets.spellings(key, source)
        (_add_signature if options.add else _sign_anew)(release, key, examine, options)
    return Status.OK


def _destination(folder: Folder, name: bytes, options: Namespace) -> Output:
    if os.path.lexists(folder.path(name)):
        folder.look_up(name)  # It must not be a link.
    inputs = _files.identities(options.key, options.password_file)
    return Output(folder.path(name), force=options.force, binary=False, inputs=inputs)


def _sign_anew(release: Release, key: Key, examine: Examine, options: Namespace) -> None:
    folder = release.folder
    old = release.read() if os.path.lexists(release.path) else None
    further = [name for name in release.well_formed() if name != release.first]
    folder.scan([release.name, release.first, *further])
    faults = [Failure(f"{folder.path(name)} is {what}") for name, what in folder.others.items()]
    faults += [
        Failure(f"{folder.path(name)} is left over from a command that was killed")
        for name in folder.files
        if name.rpartition(b"/")[2].startswith(_output.TEMPORARY_PREFIX.encode())
    ]
    _refuse(faults, "remove each of these, or put a copy in a link's place")
    if not folder.files:
        raise Failure(f"{options.folder} holds no file to sign")
    digests, failures = folder.digests([*folder.files, *folder.links], "sha512", examine=examine)
    _refuse(failures.values(), "move each of these out of the folder, or mend it")
    manifest = _manifest.encode(digests)
    if len(manifest) > _manifest.MAX_SIZE:
        raise Failure(f"the manifest would be over {_manifest.MAX_SIZE >> 20} MiB")

    contents, stale = {}, []
    if manifest != old:  # The same one may be left from a run that failed, and its signatures hold.
        contents[_destination(folder, release.name, options)] = manifest
        stale = list(map(folder.path, further))
    if stale and not options.force:
        raise Failure(f"{stale[0]} exists; use --force to remove it")
    signature = _signing.signature_of(Message(release.path, manifest), key, options)
    contents[_destination(folder, release.first, options)] = signature
    _output.write_together(contents, stale)
    for path in stale:
        note(f"{PROGRAM}: removed {path}, since the manifest has changed")


def _add_signature(release: Release, key: Key, examine: Examine, options: Namespace) -> None:
    folder, name, signatures = release.folder, release.signature_name(key), release.well_formed()
    if not signatures:
        raise Failure(f"{options.folder} has no signature to add to; leave out --add")
    if len(set(signatures) - {name, release.first}) >= MAX_FURTHER:
        raise Failure(f"{release.path} has {MAX_FURTHER} further signatures, which is the limit")
    output, manifest = _destination(folder, name, options), release.read()
    listed = release.listed(manifest)
    if name in listed:
        raise Failure(f"{folder.path(name)} is one of the release's own files")
    faults, failures = _compare(release, listed, [*signatures, name], examine=examine)
    _refuse(failures, "no key may vouch for a release with these files")
    differences = [
        Failure(f"{kind}: {folder.path(each)}") for kind, names in faults.items() for each in names
    ]
    _refuse(differences, "--add is for an unchanged release, and --force alone signs it anew")
    output.write(_signing.signature_of(Message(release.path, manifest), key, options))
    note(f"{PROGRAM}: wrote {output.name}; the other signatures were not verified")


def _refuse(faults: Collection[Failure], advice: str) -> None:
    for fault in sorted(faults, key=str):
        report(fault)
    if faults:
        raise Failure(f"nothing was signed; {advice}")


def verify_tree(options: Namespace) -> Status:
    _files.claim_streams(options.key, options.password_file, *options.keyring)
    folder = Folder(options.folder)
    trusted, release = _keyring.trusted(options), Release(folder)
    manifest = release.read()  # Once: it cannot then change.
    verdict, passed, unchecked = release.check(manifest, trusted, options)
    _verifying.tell(options, f"{release.path}: {verdict.line(options)}")
    document = {"folder": options.folder, **verdict.fields()}
    if verdict.signer is None:
        _verifying.tell_scripts(options, document)
        return Status.INVALID

    listed = release.listed(manifest)
    unchecked = [name for name in unchecked if name not in listed]
    found, failures = _compare(release, listed, passed + unchecked, quiet=options.quiet)
    for failure in failures:
        report(failure)
    for name in unchecked:
        _verifying.tell(options, f"unchecked: {folder.path(name)} (it needs another key)")
    ignored = found["missing"] if options.ignore_missing else None
    faults = {kind: names for kind, names in found.items() if names and names is not ignored}
    for kind, names in faults.items():
        for name in names:
            _verifying.tell(options, f"{kind}: {folder.path(name)}")
    if set(map(_loosely, found["missing"])) & set(map(_loosely, found["extra"])):
        warn("some missing and extra names differ only in case, Unicode form or outer white space")

    reasons = [f"{len(names)} {kind}" for kind, names in faults.items()]
    checked = len(listed) - len(found["missing"]) - len(failures)
    if ignored and not checked:
        reasons.append("no listed file was checked")
    if reason := ", ".join(reasons):
        result = f"FAILED: {reason}"
    elif ignored:
        result = f"OK, {checked:,} of {len(listed):,} files match, and the rest are missing"
    else:
        result = f"OK, every file matches ({len(listed):,})"
    _verifying.tell(options, f"{options.folder}: {result}")
    document |= {"valid": not reason, "reason": reason or None, "listed": len(listed)}
    for kind, names in (found | {"unchecked": unchecked}).items():
        document[kind] = list(map(os.fsdecode, names))
    _verifying.tell_scripts(options, document)
    return Status.ERROR if failures else Status.INVALID if reason else Status.OK


def _loosely(name: bytes) -> str:
    return unicodedata.normalize("NFC", os.fsdecode(name)).casefold().strip()


def _compare(
    release: Release,
    listed: dict[bytes, bytes],
    signatures: list[bytes],
    *,
    quiet: bool = False,
    examine: Examine | None = None,
) -> tuple[_Faults, list[Failure]]:
    """The manifest's names are only looked up among those found, and never opened."""
    folder = release.folder
    folder.scan([release.name, *(name for name in signatures if name not in listed)])
    present = folder.files.keys() | folder.links.keys() | folder.others.keys()
    readable = [name for name in listed if name in folder.files or name in folder.links]
    digests, failures = folder.digests(readable, release.hash_name, quiet=quiet, examine=examine)
    checked = (listed.keys() & present) - failures.keys()
    faults = {
        "changed": sorted(name for name in checked if digests.get(name) != listed[name]),
        "missing": sorted(listed.keys() - present),
        "extra": sorted(present - listed.keys()),
        "unreadable": sorted(failures),
    }
    return faults, list(failures.values())
