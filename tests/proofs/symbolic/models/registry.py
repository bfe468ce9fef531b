"""Finds the model of a call by its whole name, or by the whole text and constraints of assembly."""

import re
from functools import partial

MODELS = {}


def models(pattern):
    """The model gets the machine, the call's values, and the pattern's named groups."""
    return lambda function: MODELS.setdefault(pattern, function)


def matching(name):
    """The pattern that matches, and its model; or None."""
    for pattern, function in MODELS.items():
        if found := re.fullmatch(pattern, name):
            groups = {k: int(v) if v and v.isdigit() else v for k, v in found.groupdict().items()}
            return pattern, partial(function, **groups)
    return None


def unquoted(quoted):
    """What one of LLVM's string literals holds."""
    inside = quoted[quoted.index('"') + 1 : -1]
    return re.sub(r"\\(\\|..)", lambda m: m[1] if m[1] == "\\" else chr(int(m[1], 16)), inside)
