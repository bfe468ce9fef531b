"""The commands `keygen`, `pubkey` and `convert`."""

from __future__ import annotations

import json
from argparse import Namespace

from .. import composite, keys
from .._formats import jwk, pkcs8, spki
from .._formats.composites import Composite
from . import _files, _notations, _opening, _passwords
from ._names import shown
from ._opening import AnyPrivateKey, Key
from ._output import Output
from ._terminal import Failure, Status

FORMATS = ("pem", "der", "jwk", *_notations.FORMATS)
_PKCS8_FORMATS = ("pem", "der")


def keygen(options: Namespace) -> Status:
    output = _output(options, options.password_file, secret=True)
    source = _passwords.source(options)
    _check_lockable(options.format, options.encrypt or source.is_given)
    algorithm = options.params
    private: AnyPrivateKey
    if isinstance(algorithm, Composite):
        private = composite.PrivateKey.generate(algorithm.name)
    else:
        private = keys.PrivateKey.generate(algorithm)
    with Key(shown(options.output), algorithm, private.public_key(), private) as key:
        form = _choose_form(key, options)
        password = _passwords.new(source, options.encrypt, key.name)
        output.write(_encode_private(key, private, options.format, form, password))
    return Status.OK


def pubkey(options: Namespace) -> Status:
    inputs = options.key, options.password_file
    _files.claim_streams(*inputs)
    output = _output(options, *inputs)
    with _opening.open_key(options) as key:
        output.write(_encode_public(key, options.format))
    return Status.OK


def convert(options: Namespace) -> Status:
    inputs = options.key, options.password_file, options.new_password_file
    _files.claim_streams(*inputs)
    output = _output(options, *inputs)
    old, source = _passwords.Existing(options), _passwords.source(options, "new-password")
    wants_new = options.encrypt or source.is_given
    _check_lockable(options.format, wants_new)
    with _opening.open_key(options, password=old) as key:
        if key.private is None:
            if wants_new or options.form:
                raise Failure(f"{key.name} holds a public key, which has no form or password")
            output.write(_encode_public(key, options.format))
            return Status.OK
        output, form = _output(options, *inputs, secret=True), _choose_form(key, options)
        if wants_new:
            password = _passwords.new(source, options.encrypt, shown(options.output))
        else:
            password = None if options.decrypt else _kept_password(key, old, options.format)
        output.write(_encode_private(key, key.private, options.format, form, password))
    return Status.OK


def _kept_password(key: Key, old: _passwords.Existing, notation: str) -> bytes | None:
    """A key is never left unprotected by oversight."""
    if old.used is None and old.source.is_given:
        raise Failure(
            f"{key.name} has no password; to give it one, use --new-password-file or "
            "--new-password-env"
        )
    if old.used and notation not in _PKCS8_FORMATS:
        raise Failure(f"--format {notation} cannot be encrypted; add --decrypt to write it anyway")
    return old.used or None


def _output(options: Namespace, *inputs: str | None, secret: bool = False) -> Output:
    return Output(
        options.output,
        force=options.force,
        binary=options.format in ("der", "raw"),
        secret=secret,
        inputs=_files.identities(*inputs),
    )


def _check_lockable(notation: str, wants_password: bool) -> None:
    if wants_password and notation not in _PKCS8_FORMATS:
        what = "a JSON Web Key" if notation == "jwk" else "a raw key"
        raise Failure(f"{what} cannot be encrypted; use --format pem or der")


def _check_format(key: Key, notation: str) -> None:
    if key.prehash and notation not in _PKCS8_FORMATS:
        raise Failure(
            f"--format {notation} cannot say that this key is for {key.title} alone; "
            "use --format pem or der"
        )
    if notation == "jwk" and isinstance(key.algorithm, Composite):
        raise Failure(f"{key.algorithm} is composite, and has no JSON Web Key form")


def _choose_form(key: Key, options: Namespace) -> str:
    notation, asked = options.format, options.form
    _check_format(key, notation)
    if asked not in (None, "seed") and isinstance(key.algorithm, Composite):
        raise Failure("a composite key has one form, which holds the seed; leave out --form")
    if asked not in (None, "seed") and notation == "jwk":
        raise Failure("a JSON Web Key holds the seed alone; leave out --form")
    if asked == "both" and notation not in _PKCS8_FORMATS:
        raise Failure("a raw key is the seed or the expanded key, and never both")
    if key.form == "expanded" and (asked in ("seed", "both") or notation == "jwk"):
        raise Failure(f"{key.name} holds the expanded key alone, which does not give its seed")
    form: str = asked or key.form
    return "seed" if form == "both" and notation not in _PKCS8_FORMATS else form


def _encode_private(
    key: Key, private: AnyPrivateKey, notation: str, form: str, password: bytes | None
) -> bytes:
    if isinstance(private, composite.PrivateKey):
        if notation not in _PKCS8_FORMATS:
            return _notations.encode(private.to_private_bytes(), notation)
        der = private.to_private_der(password=password)
    elif notation == "jwk":
        return _json(key, private.to_private_jwk())
    else:
        seed = None if form == "expanded" else private.to_seed()
        expanded = None if form == "seed" else private.to_expanded_bytes()
        if notation not in _PKCS8_FORMATS:
            return _notations.encode(seed or expanded or b"", notation)
        der = pkcs8.to_der(private.params, seed, expanded, password, key.prehash)
    return der if notation == "der" else pkcs8.to_pem(der, encrypted=password is not None)


def _encode_public(key: Key, notation: str) -> bytes:
    _check_format(key, notation)
    if notation in _PKCS8_FORMATS:
        return key.public_der if notation == "der" else spki.to_pem(key.public_der)
    if notation == "jwk" and isinstance(key.public, keys.PublicKey):
        return _json(key, key.public.to_jwk())
    return _notations.encode(key.public.to_bytes(), notation)


def _json(key: Key, written: dict[str, str]) -> bytes:
    old = key.entry.members if key.entry else None
    members = written if old is None else jwk.inherit(written, old)
    return f"{json.dumps(members, indent=2)}\n".encode()
