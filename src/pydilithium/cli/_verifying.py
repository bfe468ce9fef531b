"""The command `verify`, and how it and `verify-tree` check a signature and tell the result."""

from __future__ import annotations

import json
import os
from argparse import Namespace
from typing import NamedTuple

from ..errors import InvalidSignature
from . import _checking, _files, _keyring, _notations
from ._files import PIPE
from ._messages import Message
from ._names import shown
from ._opening import Key
from ._terminal import Failure, Status, for_each_file, say


class Verdict(NamedTuple):
    signer: Key | None
    reason: str | None = None  # Why there is none.

    def line(self, options: Namespace) -> str:
        key = self.signer
        if key is None:
            return f"FAILED: {self.reason}"
        if not options.keyring:
            return "OK"
        kid = "" if key.kid is None else f", kid {key.kid}"
        return f"OK, signed by {key.name}{kid} ({key.title}, {key.fingerprint})"

    def fields(self) -> dict[str, object]:
        key = self.signer
        signer = key and {
            "source": key.name,
            "kid": key.kid,
            "algorithm": key.algorithm.name,
            "fingerprint": key.fingerprint,
        }
        return {"valid": key is not None, "key": signer, "reason": self.reason}


def check(
    message: Message, data: bytes, trusted: list[Key], options: Namespace, *, explains: bool = True
) -> Verdict:
    """Who made the signature whose file holds `data`."""
    mode = options.context, options.prehash
    try:
        return Verdict(_checking.signer(message, _notations.decode(data)[0], trusted, mode))
    except InvalidSignature as error:
        reason = str(error)
    if explains and not options.quiet:
        from . import _diagnosis

        cause = _diagnosis.of_format(data)  # A bare signature's faults then do not apply.
        if not cause and (found := _diagnosis.of_failure(data, message, trusted, mode)):
            cause = f"{reason}; {found}"
        reason = cause or reason
    return Verdict(None, reason)


def tell(options: Namespace, line: str) -> None:
    if not (options.quiet or options.json):
        say(line)


def tell_scripts(options: Namespace, document: dict[str, object]) -> None:
    if options.json:
        say(json.dumps(document))  # All ASCII and printable, so nothing in it is escaped again.


def verify(options: Namespace) -> Status:
    if options.signature is not None and len(options.files) > 1:
        raise Failure(f"-s names one signature, but {len(options.files)} files were given")
    if PIPE in options.files and options.signature is None:
        raise Failure("to verify standard input, name its signature with -s")
    _files.claim_streams(
        options.key, options.password_file, options.signature, *options.keyring, *options.files
    )
    trusted = _keyring.trusted(options)
    results = []

    def verify_file(name: str) -> Status:
        try:
            verdict = _check_file(name, trusted, options)
        except Failure as failure:
            results.append({"file": shown(name), **Verdict(None, str(failure)).fields()})
            raise
        if options.json:
            results.append({"file": name, **verdict.fields()})
        tell(options, f"{name}: {verdict.line(options)}")
        return Status.INVALID if verdict.signer is None else Status.OK

    status = for_each_file(_files.without_signatures(options.files), verify_file)
    tell_scripts(options, {"valid": status is Status.OK, "files": results})
    return status


def _check_file(name: str, trusted: list[Key], options: Namespace) -> Verdict:
    _files.refuse_folder(name, "verify-tree checks")
    source = f"{name}.sig" if options.signature is None else options.signature
    if options.signature is None and name.endswith(".sig") and not os.path.lexists(source):
        raise Failure(
            f"{shown(name)} is named like a signature; name only the file that was signed"
        )
    data = _files.read_small(source, what=_notations.LARGE_SIGNATURE)
    return check(Message(name, quiet=options.quiet), data, trusted, options)
