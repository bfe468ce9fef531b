"""The commands `keygen` and `pubkey`, and how the others open a key."""

from __future__ import annotations

import json
from argparse import Namespace

from .. import _loading
from .._formats import finding
from ..keys import PrivateKey, PublicKey
from . import _files, _passwords
from ._names import HIDDEN, KEY_ADVICE, could_be_secret, shown
from ._output import Output
from ._terminal import Failure, Status, concerning


def _read(options: Namespace) -> tuple[str, bytes]:
    """What to call the key in messages, and its data."""
    if options.key_env is not None:
        return f"${options.key_env}", _files.read_variable(options.key_env, "--key-env")
    if could_be_secret(options.key):
        raise Failure(f"{HIDDEN}: no such key file; {KEY_ADVICE}")
    return options.key, _files.read_small(options.key)


def open_private(options: Namespace) -> PrivateKey:
    name, data = _read(options)
    with concerning(name):
        return _loading.private_key(data, lambda: _passwords.existing(options, name))


def open_public(options: Namespace, labels: tuple[str, ...] = finding.PUBLIC_FIRST) -> PublicKey:
    """The public key in a file, or that of the private key in it."""
    name, data = _read(options)
    with concerning(name):
        key = _loading.any_key(data, lambda: _passwords.existing(options, name), labels)
    return key.public_key() if isinstance(key, PrivateKey) else key


def _json(jwk: dict[str, str]) -> bytes:
    return f"{json.dumps(jwk, indent=2)}\n".encode()


def keygen(options: Namespace) -> Status:
    output = Output(
        options.output,
        force=options.force,
        binary=options.format == "der",
        secret=True,
        inputs=_files.identities(options.password_file),
    )
    with PrivateKey.generate(options.params) as key:
        if options.format != "jwk":
            encode = key.to_private_pem if options.format == "pem" else key.to_private_der
            output.write(
                encode(form=options.form, password=_passwords.new(options, shown(options.output)))
            )
        elif options.encrypt or _passwords.supplied(options) is not None:
            raise Failure("a JSON Web Key cannot be encrypted; use --format pem or der")
        elif options.form != "seed":
            raise Failure("a JSON Web Key holds the seed alone; leave out --form")
        else:
            output.write(_json(key.to_private_jwk()))
    return Status.OK


def pubkey(options: Namespace) -> Status:
    _files.claim_streams(options.key, options.password_file)
    inputs = _files.identities(options.key, options.password_file)
    output = Output(
        options.output, force=options.force, binary=options.format == "der", inputs=inputs
    )
    key = open_public(options, finding.PRIVATE_FIRST)  # A certificate there may be its issuer's.
    if options.format == "jwk":
        output.write(_json(key.to_jwk()))
    else:
        output.write(key.to_pem() if options.format == "pem" else key.to_der())
    return Status.OK
