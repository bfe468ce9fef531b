"""The commands `sign` and `verify`."""

from __future__ import annotations

import hashlib
import os
from argparse import Namespace

from .._message import HASHES, prefix_for
from ..errors import InvalidSignature
from ..keys import PublicKey
from ..parameters import ParameterSet
from . import _files, _keys, _signatures
from ._files import PIPE
from ._names import shown
from ._output import Output
from ._terminal import Failure, Status, for_each_file, say

HASH_NAMES = list(HASHES)


def _check_arguments(options: Namespace, signature_name: str | None, option: str) -> None:
    if signature_name is not None and len(options.files) > 1:
        raise Failure(f"{option} names one signature, but {len(options.files)} files were given")


def _check_mode(options: Namespace, params: ParameterSet) -> None:
    """Refuses a context or pre-hash that the key cannot take, before any file is read."""
    prefix_for(params, options.context, prehashed=options.prehash is not None)


def _digest(name: str, hash_name: str) -> bytes:
    hasher = hashlib.new(hash_name)
    for chunk in _files.stream(name):
        hasher.update(chunk)
    if hash_name.startswith("shake"):
        return hasher.digest(HASHES[hash_name][1])
    return hasher.digest()


def sign(options: Namespace) -> Status:
    _check_arguments(options, options.output, "-o")
    _files.claim_streams(options.key, options.password_file, *options.files)
    inputs = _files.identities(options.key, options.password_file, *options.files)
    key = _keys.open_private(options)

    def sign_file(name: str) -> Status:
        default = PIPE if name == PIPE else f"{name}.sig"
        output = Output(
            default if options.output is None else options.output,
            force=options.force,
            binary=options.format == "raw",
            inputs=inputs,
        )
        context, deterministic = options.context, options.deterministic
        if hash_name := options.prehash:
            digest = _digest(name, hash_name)
            signature = key.sign_prehashed(digest, hash_name, context, deterministic=deterministic)
        else:
            signature = key.sign_stream(_files.stream(name), context, deterministic=deterministic)
        output.write(_signatures.encode(signature, options.format))
        return Status.OK

    with key:
        _check_mode(options, key.params)
        return for_each_file(options.files, sign_file)


def verify(options: Namespace) -> Status:
    _check_arguments(options, options.signature, "-s")
    if PIPE in options.files and options.signature is None:
        raise Failure("to verify standard input, name its signature with -s")
    _files.claim_streams(options.key, options.password_file, options.signature, *options.files)
    key = _keys.open_public(options)
    _check_mode(options, key.params)
    return for_each_file(options.files, lambda name: _verify_file(options, key, name))


def _verify_file(options: Namespace, key: PublicKey, name: str) -> Status:
    source = f"{name}.sig" if options.signature is None else options.signature
    if options.signature is None and name.endswith(".sig") and not os.path.lexists(source):
        raise Failure(f"{shown(name)} looks like a signature; name only the file that was signed")
    signature, _ = _signatures.decode(_files.read_small(source))
    try:
        if hash_name := options.prehash:
            key.verify_prehashed(signature, _digest(name, hash_name), hash_name, options.context)
        else:
            key.verify_stream(signature, _files.stream(name), options.context)
    except InvalidSignature as error:
        others = _signatures.parameter_sets(signature)
        hint = f", the size for {others[0]}" if others and key.params.name not in others else ""
        say(f"{name}: FAILED: {error}{hint}")
        return Status.INVALID
    say(f"{name}: OK")
    return Status.OK
