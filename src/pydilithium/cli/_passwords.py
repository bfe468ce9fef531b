"""Passwords, from a file, a variable or the terminal, but not from arguments, which others see."""

from __future__ import annotations

import codecs
import getpass
import os
import re
import warnings
from argparse import Namespace

from . import _files
from ._terminal import Failure, printable, warn

_CONTROL_CHARACTER = re.compile("[\0-\x08\n-\x1f]")


def supplied(options: Namespace, *, is_new: bool = False) -> bytes | None:
    if options.password_file is not None:
        return _from_file(options.password_file, is_new)
    if options.password_env is not None:
        return _files.read_variable(options.password_env, "--password-env")
    return None


def _from_file(name: str, is_new: bool) -> bytes:
    if name != _files.PIPE and not os.path.lexists(name):
        # The name is left out, in case a password was given in place of one.
        raise Failure("the file that --password-file names does not exist")
    data = _files.read_small(name)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            data = data.decode("utf-16").encode()
        except UnicodeError:
            raise Failure(f"{name} is UTF-32, or damaged UTF-16; save it as UTF-8") from None
    password = data.removeprefix(codecs.BOM_UTF8).partition(b"\n")[0].removesuffix(b"\r")
    try:
        has_controls, is_utf8 = bool(_CONTROL_CHARACTER.search(password.decode())), True
    except UnicodeError:
        has_controls, is_utf8 = False, False
    if has_controls or b"\0" in data:
        problem = (
            f"{name} has control characters, so it seems to be UTF-32, or UTF-16 without a "
            "byte-order mark; save it as UTF-8"
        )
        if is_new:
            raise Failure(problem)
        warn(problem)  # The key may have been locked with these very bytes, and must still open.
    elif not is_utf8:
        warn(f"{name} is not UTF-8, so the same password will not match when it is typed")
    return password


def existing(options: Namespace, name: str) -> bytes:
    password = supplied(options)
    return _prompt(f"Password for {name}: ", name) if password is None else password


def new(options: Namespace, name: str) -> bytes | None:
    password = supplied(options, is_new=True)
    if password is None and options.encrypt:
        password = _prompt(f"New password for {name}: ", name)
        if password != _prompt("The same again: ", name):
            raise Failure("the passwords differ")
    return password


def _prompt(question: str, name: str) -> bytes:
    with warnings.catch_warnings():
        # Without a terminal, getpass would warn and then take a line of the piped message.
        warnings.simplefilter("error", getpass.GetPassWarning)
        try:
            return os.fsencode(getpass.getpass(printable(question)))
        except getpass.GetPassWarning:
            raise Failure(
                f"{name} needs a password and there is no terminal to ask on; "
                "use --password-file or --password-env"
            ) from None
        except EOFError:
            raise Failure(f"no password was given for {name}") from None
