"""docs/api.md and the code have the same public names and signatures.

This is among the lab's tests because it imports every module, and so needs the lab's packages.
"""

import inspect
import pkgutil
import re
from importlib import import_module

import pytest

import pydilithium as dl
from pydilithium import hazmat, lab
from pydilithium.integrations import pyjwt

from harness import ROOT

PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## `(\S+)`\n(.*?)(?=^## |\Z)", PAGE, re.DOTALL | re.MULTILINE))

# Users get any other class from a call, so the page leaves out its constructor.
CONSTRUCTED = (
    *(dl.InvalidSignature, dl.ParameterSet, hazmat.OfflineSigner, lab.CustomParameters),
    *(pyjwt.JWKClient, pyjwt.JWKSet),
)
# These only hold what a module on the page exports.
HOMES = r"errors|parameters|serialization|integrations|(composite\.)?keys.*|reference\..+"


def documented(section):
    """The first cells of the tables of names. `.member` belongs to the last name without a dot."""
    entries, owner = [], ""
    for table in re.findall(r"^\| Name \|.*\n((?:\|.*\n)+)", section, re.MULTILINE):
        for row in table.splitlines():
            for entry in re.findall(r"`(.+?)`", row.split("|")[1]):
                if entry.startswith("."):
                    entries.append(owner + entry)
                else:
                    entries.append(entry)
                    owner = entry.partition("(")[0]
    return entries


def spelled(name, value):
    """As the page has it: a call with its parameters and their defaults, or else a bare name."""
    if not callable(value) or (inspect.isclass(value) and value not in CONSTRUCTED):
        return name
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(value).parameters.values()
        if each.name != "self"
    ]
    return name + str(inspect.Signature(parameters)).replace("'", '"')


def members(kind):
    """Without those that it inherits from another library."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pydilithium")]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    return [name for name in names if not name.startswith("_")]


def exported(module):
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.ismodule(value) and value.__name__ in SECTIONS:
            continue
        yield spelled(name, value)
        for member in members(value) if inspect.isclass(value) else ():
            yield spelled(f"{name}.{member}", getattr(value, member, None))


@pytest.mark.parametrize("module", SECTIONS)
def test_names_and_signatures(module):
    assert sorted(documented(SECTIONS[module])) == sorted(exported(import_module(module)))


def test_every_public_module_has_a_section():
    names = [each.name for each in pkgutil.walk_packages(dl.__path__, "pydilithium.")]
    public = [name for name in names if not re.search(rf"\._|^pydilithium\.({HOMES})$", name)]
    assert set(SECTIONS) == {"pydilithium", *public}
