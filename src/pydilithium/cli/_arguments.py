"""The command line's grammar."""

from __future__ import annotations

import math
import os
import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from typing import NoReturn

from .. import __version__
from .._formats.pkcs8 import FORMS
from .._message import HASHES
from ..parameters import ML_DSA_65, ParameterSet
from . import _bench, _describing, _keys, _names, _notations, _opening, _signing, _trees, _verifying
from ._files import PIPE
from ._terminal import PROGRAM, Status, printable, warn

_ANY_KEY = "a public key, certificate or private key"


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


def parse(parser: ArgumentParser, arguments: Sequence[str] | None) -> Namespace:
    options, unknown = parser.parse_known_args(arguments)
    if unknown:
        listed = _names.option_names(unknown)
        if hidden := len(unknown) - len(listed):
            listed.append(f"({hidden} not shown, in case of a secret; {_names.KEY_ADVICE})")
        parser.error(f"unrecognized arguments: {' '.join(listed)}")
    return options


def _params(name: str) -> ParameterSet:
    try:
        return ParameterSet(name)
    except ValueError as error:
        raise ArgumentTypeError(error) from None


def _algorithm(name: str) -> _opening.Algorithm:
    try:
        return _opening.named(name)
    except ValueError as error:
        raise ArgumentTypeError(error) from None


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
        if 0 < float(text) < math.inf:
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
    parser: ArgumentParser, metavar: str, help: str, *, flag: bool = True, keyring: bool = False
) -> None:
    group = parser.add_mutually_exclusive_group(required=True)
    if flag:
        group.add_argument("-k", "--key", type=_file, action=_LastKey, metavar=metavar, help=help)
    else:
        group.add_argument("key", type=_file, nargs="?", metavar=metavar, help=help)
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
        "--prehash", type=_hash_name, metavar="HASH", help="use HashML-DSA, as with sha512"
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


def build_parser() -> ArgumentParser:
    # Without abbreviations, a new option cannot break a script.
    parser = _Parser(
        prog=PROGRAM,
        description="Sign and verify files with ML-DSA (FIPS 204) and Dilithium.",
        epilog="Exit status: 0 for success, 1 for a failed verification, 2 for any other error.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(run: Callable[[Namespace], Status], summary: str) -> ArgumentParser:
        added = commands.add_parser(
            run.__name__.replace("_", "-"), help=summary, description=summary, allow_abbrev=False
        )
        added.set_defaults(run=run)
        return added

    keygen = command(_keys.keygen, "make a private key")
    _add_output(keygen, _keys.FORMATS, "KEY", "- is standard output", required=True)
    keygen.add_argument(
        "--params", type=_algorithm, default=ML_DSA_65, metavar="NAME", help="default: %(default)s"
    )
    keygen.add_argument("--form", choices=FORMS, help="default: seed")
    keygen.add_argument("--encrypt", action="store_true", help="ask for a password")
    _add_password(keygen)

    pubkey = command(_keys.pubkey, "write the public key of a private key or certificate")
    _add_key(pubkey, "KEY", "- is standard input", flag=False)
    _add_output(pubkey, _keys.FORMATS, "PUB", "default: standard output", default=PIPE)

    convert = command(_keys.convert, "change a key's format, form or password")
    _add_key(convert, "KEY", "- is standard input", flag=False)
    _add_output(convert, _keys.FORMATS, "OUT", "- is standard output", required=True)
    convert.add_argument("--form", choices=FORMS, help="default: that of KEY")
    _add_password(
        convert,
        "new-password",
        "the new password",
        encrypt="ask for a new password",
        decrypt="write no password; by default, that of KEY is kept",
    )

    sign = command(_signing.sign, "sign files")
    _add_signer(sign)
    signed = sign.add_mutually_exclusive_group(required=True)
    signed.add_argument(
        "files", type=_file, nargs="*", default=[], metavar="FILE", help="- is standard input"
    )
    signed.add_argument("--mu", type=_file, metavar="MU", help="sign what the command mu wrote")
    _add_output(
        sign, _notations.FORMATS, "SIG", "default: FILE.sig, or standard output for - and --mu"
    )

    verify = command(_verifying.verify, "check the signatures of files")
    _add_verifier(verify)
    _add_files(verify)
    verify.add_argument(
        "-s", "--signature", type=_file, metavar="SIG", help="raw, hex or base64; default: FILE.sig"
    )

    sign_tree = command(_trees.sign_tree, "list a folder's files in SHA512SUMS, and sign that")
    _add_signer(sign_tree)
    _add_format(sign_tree, _notations.FORMATS)
    sign_tree.add_argument("folder", type=_file, metavar="FOLDER")

    verify_tree = command(_trees.verify_tree, "check a folder against its signed SHA512SUMS")
    _add_verifier(verify_tree)
    verify_tree.add_argument("folder", type=_file, metavar="FOLDER")

    mu = command(_signing.mu, "reduce a file to the 64 bytes that sign --mu needs")
    _add_key(mu, "PUB", _ANY_KEY)
    _add_context(mu)
    mu.add_argument("file", type=_file, metavar="FILE", help="- is standard input")
    _add_output(mu, _notations.FORMATS, "MU", "default: standard output")

    inspect = command(_describing.inspect, "describe keys, certificates and signatures")
    _add_files(inspect)
    _add_key_details(inspect)

    command(_describing.info, "list this CPU's features and backends")

    bench = command(_bench.bench, "time key generation, signing and verification")
    bench.add_argument(
        "--params", type=_params, action="append", metavar="NAME", help="default: each of ML-DSA's"
    )
    bench.add_argument(
        "--backend", action="append", metavar="NAME", help="or all; default: the one in use"
    )
    bench.add_argument(
        "--seconds", type=_seconds, default=0.3, help="for each figure; default: %(default)s"
    )
    return parser
