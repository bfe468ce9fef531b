"""The commands `sign` and `mu`."""

from __future__ import annotations

from argparse import Namespace

from .. import keys
from .._native import MU_SIZE
from . import _files, _notations
from ._files import PIPE
from ._messages import Message
from ._opening import Key, KeyFile
from ._output import Output
from ._terminal import Failure, Status, for_each_file


def open_signer(file: KeyFile, options: Namespace) -> Key:
    key = file.open(private=True)
    key.check_mode(options.context, options.prehash)
    return key


def signature_of(message: Message, key: Key, options: Namespace) -> bytes:
    """The content of its signature file."""
    private, context, deterministic = key.private, options.context, options.deterministic
    assert private is not None
    if options.prehash and isinstance(private, keys.PrivateKey):
        digest = message.digest(options.prehash)
        made = private.sign_prehashed(digest, options.prehash, context, deterministic=deterministic)
    else:
        made = private.sign_stream(message.chunks(), context, deterministic=deterministic)
    return _notations.encode(made, options.format)


def _output(
    options: Namespace, default: str, inputs: set[_files.Identity], *, is_mu: bool = False
) -> Output:
    return Output(
        options.output or default,
        force=options.force,
        binary=options.format == "raw",
        inputs=inputs,
        is_given=options.output is not None,
        is_mu=is_mu,
    )


def sign(options: Namespace) -> Status:
    if options.output is not None and len(options.files) > 1:
        raise Failure(f"-o names one signature, but {len(options.files)} files were given")
    files = _files.without_signatures(options.files)
    names = options.key, options.password_file, options.mu, *files
    _files.claim_streams(*names)
    inputs = _files.identities(*names)
    if options.mu is not None:
        return _sign_mu(options, inputs)

    def sign_file(name: str) -> Status:
        _files.refuse_folder(name, "sign-tree signs")
        output = _output(options, PIPE if name == PIPE else f"{name}.sig", inputs)
        output.write(signature_of(Message(name), key, options))
        return Status.OK

    with open_signer(KeyFile(options, options.key), options) as key:
        return for_each_file(files, sign_file)


def _sign_mu(options: Namespace, inputs: set[_files.Identity]) -> Status:
    if options.context or options.prehash:
        raise Failure("mu already holds the context and mode, so --mu takes neither")
    output = _output(options, PIPE, inputs)
    value, _ = _notations.decode(_files.read_small(options.mu, what="mu"))
    if len(value) != MU_SIZE:
        raise Failure(
            f"{options.mu}: mu must be {MU_SIZE} bytes, not {len(value)}; the command mu writes it"
        )
    with KeyFile(options, options.key).open(private=True) as key:
        if key.prehash or not isinstance(key.private, keys.PrivateKey):
            raise _has_no_mu(key)
        signature = key.private.sign_mu(value, deterministic=options.deterministic)
    output.write(_notations.encode(signature, options.format))
    return Status.OK


def mu(options: Namespace) -> Status:
    names = options.key, options.password_file, options.file
    _files.claim_streams(*names)
    output = _output(options, PIPE, _files.identities(*names), is_mu=True)
    with KeyFile(options, options.key).open(may_stand_in=True) as key:
        if key.prehash or not isinstance(key.public, keys.PublicKey):
            raise _has_no_mu(key)
        hasher = key.public.mu_hasher(options.context)
    Message(options.file).feed([hasher])
    output.write(_notations.encode(hasher.digest(), options.format))
    return Status.OK


def _has_no_mu(key: Key) -> Failure:
    if key.prehash:
        return Failure(
            f"{key.name} is a Hash{key.algorithm} key, which works only with --prehash "
            f"{key.prehash}; mu does not show in which mode it was made"
        )
    return Failure(f"{key.algorithm} is composite, and its classical half cannot sign mu")
