"""The command `verify`, and how it and `verify-tree` check a signature and tell the result."""

from __future__ import annotations

import json
import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from .. import composite, keys
from ..errors import InvalidSignature
from . import _diagnosis, _files, _keyring, _notations
from ._files import PIPE
from ._messages import Message
from ._names import shown
from ._opening import Key
from ._terminal import Failure, Status, for_each_file, say

_MAX_EXPANDED = 16  # A key that has verified keeps some 70 KB, so more are not kept expanded.

_Public = TypeVar("_Public", keys.PublicKey, composite.PublicKey)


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


def check(message: Message, data: bytes, trusted: list[Key], options: Namespace) -> Verdict:
    """Who made the signature whose file holds `data`."""
    signature, _ = _notations.decode(data)
    fitting = [key for key in trusted if _notations.fits(signature, key.algorithm)]
    reason = f"the signature is by none of the keyring's {len(trusted)} keys"
    # If none fits, the first still reads the message, so that a missing one is an error.
    for key, attempt in _attempts(message, signature, fitting or trusted[:1], options):
        try:
            attempt()
        except InvalidSignature as error:
            reason = str(error) if len(trusted) == 1 else reason
        else:
            return Verdict(key)
    if not options.quiet:
        mode = _diagnosis.Mode(options.context, options.prehash)
        if cause := _diagnosis.of_failure(data, message, trusted, mode):
            reason = f"{reason}; {cause}"
    return Verdict(None, reason)


def _attempts(
    message: Message, signature: bytes, candidates: list[Key], options: Namespace
) -> Iterator[tuple[Key, Callable[[], None]]]:
    """One reading of the message serves all the plain keys. Each composite takes its own."""
    context, hash_name = options.context, options.prehash

    def verifier(public: _Public) -> _Public:
        return public if len(candidates) <= _MAX_EXPANDED else _copy(public)

    plain = [(key, key.public) for key in candidates if isinstance(key.public, keys.PublicKey)]
    if plain and hash_name:
        digest = message.digest(hash_name)
        for key, public in plain:
            yield (
                key,
                partial(verifier(public).verify_prehashed, signature, digest, hash_name, context),
            )
    elif plain:
        hashers = [public.mu_hasher(context) for _, public in plain]
        message.feed(hashers)
        for (key, public), hasher in zip(plain, hashers, strict=True):
            yield key, partial(verifier(public).verify_mu, signature, hasher.digest())
    for key in candidates:
        if not isinstance(key.public, keys.PublicKey):
            verify = verifier(key.public).verify_stream
            yield key, partial(verify, signature, message.chunks(), context)


def _copy(public: _Public) -> _Public:
    if isinstance(public, keys.PublicKey):
        return public.from_bytes(public.params, public.to_bytes())
    return public.from_bytes(public.algorithm, public.to_bytes())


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

    status = for_each_file(options.files, verify_file)
    tell_scripts(options, {"valid": status is Status.OK, "files": results})
    return status


def _check_file(name: str, trusted: list[Key], options: Namespace) -> Verdict:
    _files.refuse_folder(name, "verify-tree checks")
    source = f"{name}.sig" if options.signature is None else options.signature
    if options.signature is None and name.endswith(".sig") and not os.path.lexists(source):
        raise Failure(f"{shown(name)} looks like a signature; name only the file that was signed")
    data = _files.read_small(source, what=_notations.LARGE_SIGNATURE)
    return check(Message(name, quiet=options.quiet), data, trusted, options)
