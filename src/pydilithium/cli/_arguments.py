"""The command line's grammar. Only the command that is named is built, and imported."""

from __future__ import annotations

import os
import re
from argparse import Action, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from .. import __version__
from .._formats.pkcs8 import FORMS
from .._message import HASHES
from ..parameters import ML_DSA_65, ParameterSet
from . import _names, _notations, _opening
from ._files import PIPE
from ._terminal import PROGRAM, Status, printable, warn

_ANY_KEY = "a public key, certificate or private key"
_KEY_FORMATS = ("pem", "der", "jwk", *_notations.FORMATS)
_FORMATTER = partial(HelpFormatter, width=78)  # To find a width, argparse would import shutil.


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("argument -k/--key: expected"):
            message += f"; {_names.KEY_ADVICE}"
        super().error(printable(_names.without_value(message)))


class _LastKey(Action):
    """Stores a value as usual, but does not drop an earlier one in silence."""

    def __call__(
        self, parser: ArgumentParser, options: Namespace, value: object, flag: str | None = None
    ) -> None:
        if getattr(options, self.dest) is not None:
            advice = (
                "; to accept any of several keys, use --keyring" if "keyring" in options else ""
            )
            warn(f"{flag} is repeated, and only the last counts{advice}")
        setattr(options, self.dest, value)


def run(arguments: Sequence[str]) -> Status:
    parser = _build_parser(arguments[0] if arguments else "")
    if not arguments:
        parser.exit(Status.ERROR, parser.format_help())
    options, unknown = parser.parse_known_args(arguments)
    if unknown:
        listed = _names.option_names(unknown)
        if hidden := len(unknown) - len(listed):
            listed.append(f"({hidden} not shown, in case of a secret; {_names.KEY_ADVICE})")
        parser.error(f"unrecognized arguments: {' '.join(listed)}")
    module = import_module(f".{_COMMANDS[options.command][0]}", __package__)
    status: Status = getattr(module, options.command.replace("-", "_"))(options)
    return status


def _named(look_up: Callable[[str], _opening.Algorithm], name: str) -> _opening.Algorithm:
    try:
        return look_up(name)
    except ValueError as error:
        raise ArgumentTypeError(error) from None


_params, _algorithm = partial(_named, ParameterSet), partial(_named, _opening.named)


def _hash_name(name: str) -> str:
    """hashlib's name for a hash, from that or from a spelling such as SHA-512 or SHA2-512/256."""

    def letters(spelling: str) -> str:
        return re.sub(r"[-_/]", "", spelling.lower().replace("sha2-", "sha"))

    for known in HASHES:
        if letters(known) == letters(name):
            return known
    raise ArgumentTypeError(f"unknown hash; choose from {', '.join(HASHES)}")


def _hex(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise ArgumentTypeError("it is not pairs of hex digits") from None


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError("it is not a positive number")


def _file(name: str) -> str:
    if not name:
        raise ArgumentTypeError("the file name is empty")
    return name


def _add_output(
    parser: ArgumentParser,
    formats: tuple[str, ...],
    metavar: str,
    help: str,
    *,
    default: str | None = None,
    required: bool = False,
) -> None:
    parser.add_argument(
        "-o", "--output", type=_file, metavar=metavar, help=help, default=default, required=required
    )
    _add_format(parser, formats)


def _add_format(parser: ArgumentParser, formats: tuple[str, ...]) -> None:
    parser.add_argument(
        "--format", type=str.lower, choices=formats, default=formats[0], help="default: %(default)s"
    )
    parser.add_argument("--force", action="store_true", help="replace a file that exists")


def _add_password(
    parser: ArgumentParser, option: str = "password", what: str = "the password", **others: str
) -> None:
    """`others` are the flags that exclude these two, with their help."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        f"--{option}-file", type=_file, metavar="FILE", help=f"{what} is this file's first line"
    )
    group.add_argument(f"--{option}-env", metavar="NAME", help=f"{what} is in this variable")
    for flag, help in others.items():
        group.add_argument(f"--{flag}", action="store_true", help=help)


def _add_files(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=_file, nargs="+", metavar="FILE", help="- is standard input")


def _add_key_details(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--params", type=_algorithm, metavar="NAME", help="the parameter set of a raw key or seed"
    )
    _add_password(parser)


def _add_key(
    parser: ArgumentParser, metavar: str, help: str, *, nargs: str = "", keyring: bool = False
) -> None:
    """With `nargs`, the key is an operand, and otherwise the value of -k."""
    group = parser.add_mutually_exclusive_group(required=True)
    if nargs == "*":
        group.add_argument("keys", type=_file, nargs="*", default=[], metavar=metavar, help=help)
    elif nargs:
        group.add_argument("key", type=_file, nargs=nargs, metavar=metavar, help=help)
    else:
        group.add_argument("-k", "--key", type=_file, action=_LastKey, metavar=metavar, help=help)
    group.add_argument(
        "--key-env", action=_LastKey, metavar="NAME", help="the key's text is in this variable"
    )
    if keyring:
        group.add_argument(
            "--keyring",
            type=_file,
            action="append",
            default=[],
            metavar="PATH",
            help="accept any public key in this file or folder; may be repeated",
        )
    _add_key_details(parser)


def _add_context(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--context", type=os.fsencode, default=b"", metavar="TEXT", help="at most 255 bytes"
    )
    group.add_argument(
        "--context-hex", type=_hex, default=b"", dest="context", metavar="HEX", help="as hex"
    )


def _add_mode(parser: ArgumentParser) -> None:
    _add_context(parser)
    parser.add_argument(
        "--prehash",
        type=_hash_name,
        metavar="HASH",
        help="use HashML-DSA, with a SHA-2, SHA-3 or SHAKE hash such as sha512",
    )


def _add_signer(parser: ArgumentParser) -> None:
    _add_key(parser, "KEY", "a private key")
    _add_mode(parser)
    parser.add_argument("--deterministic", action="store_true", help="use no fresh randomness")


def _add_verifier(parser: ArgumentParser) -> None:
    _add_key(parser, "PUB", _ANY_KEY, keyring=True)
    _add_mode(parser)
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--json", action="store_true", help="print the result as one JSON object")
    group.add_argument("-q", "--quiet", action="store_true", help="print only errors and warnings")


def _keygen(parser: ArgumentParser) -> None:
    _add_output(parser, _KEY_FORMATS, "KEY", "- is standard output", required=True)
    parser.add_argument(
        "--params", type=_algorithm, default=ML_DSA_65, metavar="NAME", help="default: %(default)s"
    )
    parser.add_argument("--form", choices=FORMS, help="default: seed")
    parser.add_argument("--encrypt", action="store_true", help="ask for a password")
    _add_password(parser)


def _pubkey(parser: ArgumentParser) -> None:
    _add_key(parser, "KEY", "several make a keyring or JWK Set; - is standard input", nargs="*")
    _add_output(parser, _KEY_FORMATS, "PUB", "default: standard output", default=PIPE)


def _convert(parser: ArgumentParser) -> None:
    _add_key(parser, "KEY", "- is standard input", nargs="?")
    _add_output(parser, _KEY_FORMATS, "OUT", "- is standard output", required=True)
    parser.add_argument(
        "--form", choices=FORMS, help="default: that of KEY; expanded loses the seed"
    )
    parser.add_argument(
        "--key-only", action="store_true", help="leave out the certificates beside a private key"
    )
    _add_password(
        parser,
        "new-password",
        "the new password",
        encrypt="ask for a new password",
        decrypt="write no password; by default, that of KEY is kept",
    )


def _sign(parser: ArgumentParser) -> None:
    _add_signer(parser)
    signed = parser.add_mutually_exclusive_group(required=True)
    signed.add_argument(
        "files", type=_file, nargs="*", default=[], metavar="FILE", help="- is standard input"
    )
    signed.add_argument("--mu", type=_file, metavar="MU", help="sign what the command mu wrote")
    _add_output(
        parser, _notations.FORMATS, "SIG", "default: FILE.sig, or standard output for - and --mu"
    )


def _verify(parser: ArgumentParser) -> None:
    _add_verifier(parser)
    _add_files(parser)
    parser.add_argument(
        "-s", "--signature", type=_file, metavar="SIG", help="raw, hex or base64; default: FILE.sig"
    )


def _sign_tree(parser: ArgumentParser) -> None:
    _add_signer(parser)
    _add_format(parser, _notations.FORMATS)
    parser.add_argument(
        "--add", action="store_true", help="give an unchanged release a further signature"
    )
    parser.add_argument("folder", type=_file, metavar="FOLDER")


def _verify_tree(parser: ArgumentParser) -> None:
    _add_verifier(parser)
    parser.add_argument(
        "--ignore-missing", action="store_true", help="check the files that are there, if any is"
    )
    parser.add_argument("folder", type=_file, metavar="FOLDER")


def _mu(parser: ArgumentParser) -> None:
    _add_key(parser, "PUB", _ANY_KEY)
    _add_context(parser)
    parser.add_argument("file", type=_file, metavar="FILE", help="- is standard input")
    _add_output(parser, _notations.FORMATS, "MU", "default: standard output")


def _inspect(parser: ArgumentParser) -> None:
    _add_files(parser)
    _add_key_details(parser)


def _bench(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--params", type=_params, action="append", metavar="NAME", help="default: each of ML-DSA's"
    )
    parser.add_argument(
        "--backend", action="append", metavar="NAME", help="or all; default: the one in use"
    )
    parser.add_argument(
        "--seconds", type=_seconds, default=0.3, help="for each figure; default: %(default)s"
    )


# The module that has a function of the command's name, its arguments, and its summary.
_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None], str]] = {
    "keygen": ("_keys", _keygen, "make a private key"),
    "pubkey": ("_keys", _pubkey, "write the public key of private keys or certificates"),
    "convert": ("_keys", _convert, "change a key's format, form or password"),
    "sign": ("_signing", _sign, "sign files"),
    "verify": ("_verifying", _verify, "check the signatures of files"),
    "sign-tree": ("_trees", _sign_tree, "list a folder's files in SHA512SUMS, and sign that"),
    "verify-tree": ("_trees", _verify_tree, "check a folder against its signed manifest"),
    "mu": ("_signing", _mu, "reduce a file to the 64 bytes that sign --mu needs"),
    "inspect": ("_describing", _inspect, "describe keys, certificates and signatures"),
    "info": ("_describing", lambda parser: None, "list this CPU's features and backends"),
    "bench": ("_bench", _bench, "time key generation, signing and verification"),
}


def _build_parser(first_argument: str) -> ArgumentParser:
    # Without abbreviations, a new option cannot break a script.
    parser = _Parser(
        prog=PROGRAM,
        description="Sign and verify files with ML-DSA (FIPS 204) and Dilithium.",
        epilog="Exit status: 0 for success, 1 for a failed verification, 2 for any other error.",
        formatter_class=_FORMATTER,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(
        title="commands", prog=PROGRAM, dest="command", metavar="COMMAND", required=True
    )
    for name in [first_argument] if first_argument in _COMMANDS else _COMMANDS:
        _, add_arguments, summary = _COMMANDS[name]
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=_FORMATTER, allow_abbrev=False
        )
        add_arguments(command)
    return parser
