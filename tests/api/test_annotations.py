"""`typing.get_type_hints` gives real types for each public call."""

import contextlib
import inspect
import io
import re
import typing
from collections.abc import Iterable
from importlib import import_module

import pytest

import pydilithium as dl

MODULES = "", ".backends", ".composite", ".hazmat", ".integrations.cryptography"
MODULES += (".integrations.pyjwt",)


def functions_of(module):
    for item in map(vars(module).get, module.__all__):
        members = vars(item) if inspect.isclass(item) else {"": item}
        for name, member in members.items():
            function = getattr(member, "__func__", getattr(member, "fget", member))
            if inspect.isfunction(function) and not re.match(r"_[^_]", name):
                yield function


@pytest.mark.parametrize("name", MODULES)
def test_no_type_is_a_placeholder(name):
    functions = list(functions_of(import_module(f"pydilithium{name}")))
    assert functions
    for function in functions:
        for argument, hint in typing.get_type_hints(function).items():
            shown = re.sub(r"Mapping\[str, object\]", "", str(hint))
            is_meant = "object" in str(function.__annotations__[argument])
            assert is_meant or not re.search(r"\bobject\b", shown), (function, argument)


def test_the_types_are_the_right_ones():
    message = typing.get_type_hints(dl.PrivateKey.sign)["message"]
    assert [isinstance(each, message) for each in (b"", bytearray(), "")] == [True, True, False]
    assert typing.get_type_hints(dl.ExternalKey.sign_stream)["source"] == (
        io.IOBase | Iterable[message]
    )
    assert typing.get_type_hints(dl.Verdicts.__bool__) == {"return": typing.NoReturn}
    assert (
        typing.get_type_hints(dl.backends.use)["return"]
        == (contextlib.AbstractContextManager[None])
    )
