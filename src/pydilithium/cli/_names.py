"""What an error may say about an argument, which can be a secret given in the wrong place."""

from __future__ import annotations

import os
import re

HIDDEN = "<an argument that could be a secret>"
KEY_ADVICE = "to pass a key itself rather than its file, use --key-env NAME"

_SHORT = 24  # Bytes. No notation fits a 32-byte seed into so few.
_FILE_NAME = r"[\w .,+@~/\\()-]{1,200}\.\w{1,8}"
_LONG_RUN = r"[0-9A-Fa-f]{32}|(?=[\w+/-]{0,31}[A-Z])(?=[\w+/-]{0,31}[a-z])[\w+/-]{43}"
_OPTION = r"--[a-z][a-z-]{0,23}(?==|\Z)|-[A-Za-z]\Z"
_QUOTED = r""":? (?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""


def could_be_secret(name: str) -> bool:
    """False only for a name that is on the disk, is short, or is plainly a file's."""
    stem = name.removesuffix(".sig")
    if os.path.lexists(name) or os.path.lexists(stem or os.curdir):
        return False
    from pathlib import Path

    path = Path(stem)
    folder = next((parent for parent in path.parents if os.path.lexists(parent)), None)
    missing = str(path if folder is None else path.relative_to(folder))
    if len(os.fsencode(missing)) <= _SHORT:
        return False
    return not re.fullmatch(_FILE_NAME, missing) or bool(re.search(_LONG_RUN, missing))


def shown(name: str) -> str:
    return HIDDEN if could_be_secret(name) else name


def without_value(message: str) -> str:
    """An error from argparse or the library, less the value that it quotes."""
    return re.sub(_QUOTED, "", message, count=1)


def option_names(arguments: list[str]) -> list[str]:
    """The options among these arguments, less their values: any of those could be a password."""
    return [option[0] for each in arguments if (option := re.match(_OPTION, each))]
