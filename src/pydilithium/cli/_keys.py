"""The commands `keygen` and `pubkey`, and how the others open a key."""

from __future__ import annotations

import json
from argparse import Namespace

from .._private_key import PrivateKey
from .._public_key import PublicKey
from ..serialization import _jwk, _loading, _private, _public
from . import _files, _passwords
from ._terminal import Failure, Status, concerning


def open_private(options: Namespace) -> PrivateKey:
    with concerning(options.key):
        data = _files.read_small(options.key)
        return _loading.private_key(data, lambda: _passwords.existing(options, options.key))


def open_public(options: Namespace) -> PublicKey:
    """The public key in a file, or that of the private key in it."""
    with concerning(options.key):
        found = _loading.find(_files.read_small(options.key), _loading.PUBLIC_FIRST)
        key = found.unlock(lambda: _passwords.existing(options, options.key))
    return key.public_key() if isinstance(key, PrivateKey) else key


def _json(jwk: dict[str, str]) -> bytes:
    return f"{json.dumps(jwk, indent=2)}\n".encode()


def keygen(options: Namespace) -> Status:
    output = _files.Output(
        options.output,
        force=options.force,
        binary=options.format == "der",
        secret=True,
        inputs=_files.identities(options.password_file),
    )
    with PrivateKey.generate(options.params) as key:
        if options.format != "jwk":
            encode = _private.to_pem if options.format == "pem" else _private.to_der
            output.write(encode(key, options.form, _passwords.new(options, options.output)))
        elif options.encrypt or _passwords.supplied(options) is not None:
            raise Failure("a JSON Web Key cannot be encrypted; use --format pem or der")
        elif options.form != "seed":
            raise Failure("a JSON Web Key holds the seed alone; leave out --form")
        else:
            output.write(_json(_jwk.from_private_key(key)))
    return Status.OK


def pubkey(options: Namespace) -> Status:
    _files.claim_stdin(options.key, options.password_file)
    inputs = _files.identities(options.key, options.password_file)
    output = _files.Output(
        options.output, force=options.force, binary=options.format == "der", inputs=inputs
    )
    key = open_public(options)
    if options.format == "jwk":
        output.write(_json(_jwk.from_public_key(key)))
    else:
        output.write(_public.to_pem(key) if options.format == "pem" else _public.to_der(key))
    return Status.OK
