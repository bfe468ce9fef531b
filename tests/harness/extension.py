"""The package with an extension other than the installed one: another machine's, or sanitized."""

import shutil
import sysconfig
from functools import partial
from importlib.metadata import version
from pathlib import Path

import build_plan
from . import ROOT, toolchain


def _lists_source():
    """Under a name that changes with its text, since a link is cached by its command."""
    source = build_plan.LISTS_SOURCE
    return toolchain.cached(source.name, source.read_bytes(), partial(shutil.copy, source))


def _bindings(module):
    headers = (header for headers in build_plan.HEADERS.values() for header in headers)
    texts = [(build_plan.ROOT / header).read_bytes() for header in headers]
    key = texts, Path(build_plan.__file__).read_bytes(), version("cffi")
    return toolchain.cached(f"{module}.c", key, partial(build_plan.write_bindings, module))


def site(compiler, objects, flags=(), python_headers=None):
    """A folder for PYTHONPATH. Both CFFI extensions get all the objects, which must be -fPIC."""
    headers = python_headers or Path(sysconfig.get_path("include"))
    flags = ["-shared", "-O1", *toolchain.SHARED_FLAGS, *flags, f"-I{build_plan.ROOT}"]
    flags += [f"-I{headers}", "-idirafter", headers.parent]
    objects = [
        *objects,
        *toolchain.compile_each(compiler, [build_plan.BINDING], toolchain.SHARED_FLAGS),
    ]
    extensions = {
        module: toolchain.link(compiler, f"{module}.so", [_bindings(module), *objects], flags)
        for module in build_plan.HEADERS
    }
    lists = toolchain.link(compiler, f"{build_plan.LISTS}.so", [_lists_source()], flags)
    extensions[build_plan.LISTS] = lists
    source = ROOT / "src" / "pydilithium"

    def assemble(path):
        native = shutil.ignore_patterns("*.so", "__pycache__")
        shutil.copytree(source, path / "pydilithium", ignore=native)
        for module, extension in extensions.items():
            shutil.copy(extension, path / f"{module.replace('.', '/')}.so")

    key = extensions, [(path, path.read_bytes()) for path in sorted(source.rglob("*.py"))]
    return toolchain.cached("site", key, assemble)
