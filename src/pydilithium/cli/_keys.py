"""The commands `keygen`, `pubkey` and `convert`."""

from __future__ import annotations

import json
import os
from argparse import Namespace

from .. import _loading, composite, keys
from .._formats import jwk, pkcs8, spki
from .._formats.composites import Composite
from .._formats.records import Locked
from . import _certificates, _files, _notations, _passwords
from ._files import PIPE
from ._names import shown
from ._opening import AnyPrivateKey, Key, KeyFile
from ._output import Output
from ._terminal import PROGRAM, Failure, Status, note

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
    inputs = *options.keys, options.password_file
    _files.claim_streams(*inputs)
    if len(options.keys) > 1 and options.format not in ("pem", "jwk"):
        raise Failure(f"--format {options.format} holds one key; for several, use pem or jwk")
    output, passwords = _output(options, *inputs), _passwords.Existing(options)
    encoded: dict[bytes, bytes] = {}  # A key that is named twice is written once.
    for path in options.keys or [None]:
        with KeyFile(options, path, passwords).open() as key:
            encoded.setdefault(key.public_der, _encode_public(key, options.format))
    if len(options.keys) > 1 and options.format == "jwk":
        output.write(_key_set([json.loads(each) for each in encoded.values()]))
    else:
        output.write(b"".join(encoded.values()))
    return Status.OK


def _key_set(members: list[dict[str, object]]) -> bytes:
    document = {"keys": members}
    _loading.by_kid(jwk.entries(document))  # Refuses a kid that names two keys.
    return f"{json.dumps(document, indent=2)}\n".encode()


def convert(options: Namespace) -> Status:
    inputs = options.key, options.password_file, options.new_password_file
    _files.claim_streams(*inputs)
    source = _passwords.source(options, "new-password")
    wants_new = options.encrypt or source.is_given
    _check_lockable(options.format, wants_new)
    file = KeyFile(options, options.key)
    if any(isinstance(entry.content, Locked) for entry in file.entries):
        _output(options, *inputs, secret=True)  # Its faults come before the prompt.
    with file.open() as key:
        output = _output(options, *inputs, secret=key.private is not None)
        if (private := key.private) is None:
            if wants_new or options.form:
                raise Failure(f"{key.name} holds a public key, which has no form or password")
            output.write(_encode_public(key, options.format))
            return Status.OK
        form = _choose_form(key, options)
        if options.key_only:
            key, chain = _certificates.left_out(key), b""
        else:
            chain = _certificates.kept(file, key, options.format)
        if wants_new:
            password = _passwords.new(source, options.encrypt, shown(options.output))
        else:
            password = None if options.decrypt else _kept_password(file, options)
        output.write(_encode_private(key, private, options.format, form, password) + chain)
    place = "standard output" if options.output == PIPE else options.output
    lock = "with" if password else "without"
    note(f"{PROGRAM}: wrote a private key, {lock} a password, to {place}")
    return Status.OK


def _kept_password(file: KeyFile, options: Namespace) -> bytes | None:
    """A key is never left unprotected by oversight."""
    if file.password is None and _passwords.source(options).is_given:
        raise Failure(
            f"{file.name} has no password; to give it one, use --new-password-file or "
            "--new-password-env"
        )
    if file.password and options.format not in _PKCS8_FORMATS:
        raise Failure(
            f"--format {options.format} cannot be encrypted; add --decrypt to write it anyway"
        )
    return file.password or None


def _output(options: Namespace, *inputs: str | None, secret: bool = False) -> Output:
    names = options.output, os.path.realpath(options.output)
    if any(name.lower().endswith((".p12", ".pfx")) for name in names):
        raise Failure(
            f"{shown(options.output)} is a name for PKCS#12, which this command does not write; "
            "write PEM to a .pem file, which `openssl pkcs12 -export -in` can then bundle"
        )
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
