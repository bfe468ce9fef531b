"""The command line's grammar."""

from __future__ import annotations

import math
import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from typing import NoReturn

from .. import __version__
from .._formats.pkcs8 import FORMS
from ..parameters import ML_DSA_65, ParameterSet
from . import _bench, _describing, _keys, _names, _signatures, _signing
from ._files import PIPE
from ._terminal import PROGRAM, Status, printable

_KEY_FORMATS = ("pem", "der", "jwk")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("argument -k/--key: expected"):
            message += f"; {_names.KEY_ADVICE}"
        super().error(printable(_names.without_value(message)))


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


def _hash_name(name: str) -> str:
    """hashlib's name for a hash, from that or from a spelling such as SHA-512 or SHA2-512/256."""

    def letters(spelling: str) -> str:
        return re.sub(r"[-_/]", "", spelling.lower().replace("sha2-", "sha"))

    for known in _signing.HASH_NAMES:
        if letters(known) == letters(name):
            return known
    raise ArgumentTypeError(f"unknown hash; choose from {', '.join(_signing.HASH_NAMES)}")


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
    parser.add_argument(
        "--format", type=str.lower, choices=formats, default=formats[0], help="default: %(default)s"
    )
    parser.add_argument("--force", action="store_true", help="replace a file that exists")


def _add_password(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--password-file", type=_file, metavar="FILE", help="the password is this file's first line"
    )
    group.add_argument("--password-env", metavar="NAME", help="the password is in this variable")


def _add_files(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=_file, nargs="+", metavar="FILE", help="- is standard input")


def _add_key(parser: ArgumentParser, metavar: str, help: str, *, flag: bool = True) -> None:
    group = parser.add_mutually_exclusive_group(required=True)
    if flag:
        group.add_argument("-k", "--key", type=_file, metavar=metavar, help=help)
    else:
        group.add_argument("key", type=_file, nargs="?", metavar=metavar, help=help)
    group.add_argument("--key-env", metavar="NAME", help="the key's text is in this variable")


def _add_message(parser: ArgumentParser, key: str, help: str) -> None:
    _add_key(parser, key, help)
    _add_files(parser)
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--context", type=os.fsencode, default=b"", metavar="TEXT", help="at most 255 bytes"
    )
    group.add_argument(
        "--context-hex", type=_hex, default=b"", dest="context", metavar="HEX", help="as hex"
    )
    parser.add_argument(
        "--prehash", type=_hash_name, metavar="HASH", help="use HashML-DSA, as with sha512"
    )
    _add_password(parser)


def build_parser() -> ArgumentParser:
    # Without abbreviations, a new option cannot break a script.
    parser = _Parser(
        prog=PROGRAM,
        description="Sign and verify files with ML-DSA (FIPS 204) and Dilithium.",
        epilog="Exit status: 0 for success, 1 for an invalid signature, 2 for any other error.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(run: Callable[[Namespace], Status], summary: str) -> ArgumentParser:
        added = commands.add_parser(
            run.__name__, help=summary, description=summary, allow_abbrev=False
        )
        added.set_defaults(run=run)
        return added

    keygen = command(_keys.keygen, "make a private key")
    _add_output(keygen, _KEY_FORMATS, "KEY", "- is standard output", required=True)
    keygen.add_argument(
        "--params", type=_params, default=ML_DSA_65, metavar="NAME", help="default: %(default)s"
    )
    keygen.add_argument("--form", choices=FORMS, default="seed", help="default: %(default)s")
    keygen.add_argument("--encrypt", action="store_true", help="ask for a password")
    _add_password(keygen)

    pubkey = command(_keys.pubkey, "write the public key of a private key or certificate")
    _add_key(pubkey, "KEY", "- is standard input", flag=False)
    _add_output(pubkey, _KEY_FORMATS, "PUB", "default: standard output", default=PIPE)
    _add_password(pubkey)

    sign = command(_signing.sign, "sign files")
    _add_message(sign, "KEY", "a private key")
    _add_output(sign, _signatures.FORMATS, "SIG", "default: FILE.sig, or standard output for -")
    sign.add_argument("--deterministic", action="store_true", help="use no fresh randomness")

    verify = command(_signing.verify, "check the signatures of files")
    _add_message(verify, "PUB", "a public key, certificate or private key")
    verify.add_argument(
        "-s", "--signature", type=_file, metavar="SIG", help="raw, hex or base64; default: FILE.sig"
    )

    inspect = command(_describing.inspect, "describe keys, certificates and signatures")
    _add_files(inspect)
    _add_password(inspect)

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
