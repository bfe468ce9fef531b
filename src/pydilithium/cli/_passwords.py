"""Passwords, from a file, a variable or the terminal, but not from arguments, which others see."""

from __future__ import annotations

import codecs
import getpass
import os
import warnings
from argparse import Namespace

from . import _files
from ._terminal import Failure, printable


def supplied(options: Namespace) -> bytes | None:
    if options.password_file is not None:
        data = _files.read_small(options.password_file)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = data.decode("utf-16").encode()
        return data.removeprefix(codecs.BOM_UTF8).partition(b"\n")[0].removesuffix(b"\r")
    if options.password_env is not None:
        if options.password_env not in os.environ:
            # Its name is left out, in case a password was given in place of one.
            raise Failure("the variable that --password-env names is not set")
        return os.fsencode(os.environ[options.password_env])
    return None


def existing(options: Namespace, name: str) -> bytes:
    password = supplied(options)
    return _prompt(f"Password for {name}: ", name) if password is None else password


def new(options: Namespace, name: str) -> bytes | None:
    password = supplied(options)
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
