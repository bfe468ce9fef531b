"""Passwords, from a file, a variable or the terminal, but not from arguments, which others see."""

from __future__ import annotations

import codecs
import os
import re
import warnings
from argparse import Namespace
from contextlib import suppress
from typing import NamedTuple

from .._formats import texts
from ..errors import InvalidKey
from . import _files
from ._terminal import Failure, concerning, printable, warn

_CONTROL_CHARACTER = "[\0-\x08\n-\x1f]"


class Source(NamedTuple):
    """The options --OPTION-file and --OPTION-env."""

    option: str
    file: str | None
    variable: str | None

    @property
    def is_given(self) -> bool:
        return self.file is not None or self.variable is not None

    def read(self, *, is_new: bool = False) -> bytes | None:
        if self.variable is not None:
            return _files.read_variable(self.variable, f"--{self.option}-env")
        if self.file is None:
            return None
        if self.file != _files.PIPE and not os.path.lexists(self.file):
            # The name is left out, in case a password was given in place of one.
            raise Failure(f"the file that --{self.option}-file names does not exist")
        return _from_file(self.file, is_new)


def source(options: Namespace, option: str = "password") -> Source:
    stem = option.replace("-", "_")
    return Source(option, getattr(options, f"{stem}_file"), getattr(options, f"{stem}_env"))


def _from_file(name: str, is_new: bool) -> bytes:
    data = _files.read_small(name)
    text, encoding = texts.decode(data)
    if encoding == "utf-16":  # With its byte-order mark. In any other file, the bytes count.
        if "\N{REPLACEMENT CHARACTER}" in text:
            raise Failure(f"{name} is damaged UTF-16; save it as UTF-8")
        data = text.encode()
    password = data.removeprefix(codecs.BOM_UTF8).partition(b"\n")[0].removesuffix(b"\r")
    try:
        has_controls, is_utf8 = bool(re.search(_CONTROL_CHARACTER, password.decode())), True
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


class Existing:
    """The password of keys, which is read or asked for only if a key turns out to need one."""

    def __init__(self, options: Namespace) -> None:
        self.source = source(options)
        self._given: bytes | None = None  # A pipe can be read only once.

    def get(self, name: str) -> bytes:
        if self._given is None:
            self._given = self.source.read()
        return (
            _prompt(f"Password for {name}: ", self.source) if self._given is None else self._given
        )


def new(given: Source, ask: bool, name: str) -> bytes | None:
    password = given.read(is_new=True)
    if password is None and ask:
        with concerning(name):
            password = _prompt(f"New password for {name}: ", given)
            if password != _prompt("The same again: ", given):
                raise Failure("the passwords differ")
    return password


def _has_console() -> bool:
    for descriptor in 1, 2:
        with suppress(OSError, ValueError):
            os.get_terminal_size(descriptor)  # Unlike isatty, this does not take NUL for one.
            return True
    return False


def _prompt(question: str, given: Source) -> bytes:
    """Raises InvalidKey if there is no answer, as the loaders expect."""
    import getpass

    with warnings.catch_warnings():
        # Without a terminal, getpass would warn and then take a line of the piped message.
        warnings.simplefilter("error", getpass.GetPassWarning)
        try:
            if os.name == "nt" and not _has_console():  # There it would wait for ever.
                raise getpass.GetPassWarning
            return os.fsencode(getpass.getpass(printable(question)))
        except getpass.GetPassWarning:
            raise InvalidKey(
                "it needs a password and there is no terminal to ask on; "
                f"use --{given.option}-file or --{given.option}-env"
            ) from None
        except EOFError:
            raise InvalidKey("no password was given") from None
