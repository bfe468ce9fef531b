"""The package with an extension other than the installed one: another machine's, or sanitized."""

import shutil
import sysconfig
from importlib.metadata import version
from pathlib import Path

import build_plan
from . import ROOT, toolchain


def _bindings():
    texts = [header.read_bytes() for header in build_plan.API_HEADERS]
    key = texts, Path(build_plan.__file__).read_bytes(), version("cffi")
    return toolchain.cached("_core.c", key, build_plan.write_bindings)


def site(compiler, objects, flags=(), python_headers=None):
    """A folder for PYTHONPATH. The objects are position-independent."""
    headers = python_headers or Path(sysconfig.get_path("include"))
    flags = ["-shared", "-O1", *toolchain.SHARED_FLAGS, *flags, f"-I{build_plan.ROOT}"]
    flags += [f"-I{headers}", "-idirafter", headers.parent]
    extension = toolchain.link(compiler, "core.so", [_bindings(), *objects], flags)
    source = ROOT / "src" / "pydilithium"

    def assemble(path):
        native = shutil.ignore_patterns("*.so", "__pycache__")
        shutil.copytree(source, path / "pydilithium", ignore=native)
        shutil.copy(extension, path / "pydilithium" / "_core.so")

    key = extension, [(path, path.read_bytes()) for path in sorted(source.rglob("*.py"))]
    return toolchain.cached("site", key, assemble)
