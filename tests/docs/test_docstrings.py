"""Every public name has a docstring that gives its arguments, and a place in the reference."""

import inspect
import pkgutil
import re
from importlib import import_module

import pytest

import pydilithium as dl

from harness import ROOT

PAGES = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference/*.rst"))
MODULES = re.findall(r"^\.\. automodule:: (\S+)", PAGES, re.MULTILINE)
# These only hold what a module in the reference exports.
HOMES = (
    r"errors|parameters|serialization|integrations|(composite\.)?keys.*|reference\.(params|scheme)"
)


def public_names():
    """Functions, classes, and those of their methods and properties that are ours."""
    for module in map(import_module, MODULES):
        for name in getattr(module, "__all__", ()):
            value = getattr(module, name)
            if callable(value):
                yield f"{module.__name__}.{name}", value
            for base in value.__mro__ if inspect.isclass(value) else ():
                for member in vars(base) if base.__module__.startswith("pydilithium") else ():
                    found = getattr(value, member)
                    has_code = inspect.isroutine(found) or isinstance(found, property)
                    if has_code and not member.startswith("_"):
                        yield f"{module.__name__}.{name}.{member}", found


NAMES = dict(public_names())


@pytest.mark.parametrize("name", NAMES)
def test_a_docstring_gives_every_argument(name):
    value = NAMES[name]
    text = inspect.getdoc(value) if inspect.isroutine(value) else value.__doc__
    assert text
    if inspect.isroutine(value) and callable(value):  # A cached property is not.
        arguments = set(inspect.signature(value).parameters) - {"self"}
        assert arguments <= set(re.findall(r"^ +\**(\w+):", text, re.MULTILINE))


def test_every_public_module_is_in_the_reference():
    names = [each.name for each in pkgutil.walk_packages(dl.__path__, "pydilithium.")]
    public = [name for name in names if not re.search(rf"\._|^pydilithium\.({HOMES})$", name)]
    assert set(MODULES) == {"pydilithium", *public}


def test_the_main_page_places_every_name():
    """It orders them by hand, so that the keys come first."""
    page = (ROOT / "docs/reference/package.rst").read_text(encoding="utf-8")
    assert set(dl.__all__) <= set(re.findall(r"(\w+)(?:\(\))?$", page, re.MULTILINE))
