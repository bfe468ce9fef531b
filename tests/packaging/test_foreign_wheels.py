"""Another platform's own CPython builds a wheel from the sdist, installs it and tests it.

Only the compiler runs natively. Windows is under wine, and the others are under qemu.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

import pydilithium as dl

from harness import ROOT, foreign, toolchain
from harness.emulators import aarch64, s390x, windows

HERE = Path(__file__).parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
REQUIREMENTS = ("pip", *PROJECT["build-system"]["requires"], *PROJECT["project"]["dependencies"])
# What pip does to build a wheel, without first building it in part for its metadata.
BUILD = """
import os, sys
os.chdir(sys.argv[1])
from setuptools import build_meta
build_meta.build_wheel("dist")
"""
TEST = """
import os, sys, pytest
os.chdir(sys.argv[1])
sys.exit(pytest.main(sys.argv[2:]))
"""


class Linux:
    def __init__(self, system, cpu, backend, site):
        self.tag, self.backends = f"linux_{system.machine}", [backend, "portable"]
        self.api_tests = foreign.api_tests(*([] if system is aarch64.ARM64 else ["cryptography"]))
        self._cpu = cpu
        # Debian's packaging is too old for setuptools.
        self._system = replace(system, wheels=(*system.wheels, *REQUIREMENTS, "packaging"))
        self._system.site = site

    def python(self, *arguments, **environment):
        return self._system.python(*arguments, cpu=self._cpu, environment=environment)

    def build(self, source):
        headers = f"-idirafter {self._system.root / 'usr' / 'include'}"
        self.python("-c", BUILD, source, CC=self._system.compiler, CPPFLAGS=headers)


class Windows:
    tag, api_tests = "win_amd64", ("tests/api",)

    def __init__(self, site):
        self.backends = dl.backends.available()
        # pip reads markers by the host's system, so it would pass colorama over.
        tests = "colorama", "cryptography", "hypothesis", "numpy", "pyjwt", "pytest"
        self._command = windows.cpython((*REQUIREMENTS, *tests))
        self._site = site

    def python(self, *arguments, **environment):
        paths = {"PYTHONPATH": f"Z:{self._site}", "WINEPATH": f"Z:{self._site / 'bin'}"}
        environment = os.environ | environment | paths
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        # An hour, since this runs all of tests/api.
        options = {"stdin": subprocess.DEVNULL, "errors": "replace", "timeout": 3600}
        return toolchain.run(*self._command, *arguments, cwd=ROOT, env=environment, **options)

    def build(self, source):
        settings = source.parent / "mingw.cfg"
        settings.write_text("[build]\ncompiler = mingw32\n")
        compiler = f"Z:{self._command[-1]} -IS Z:{HERE / 'host_compiler.py'} {windows.mingw()}"
        self.python("-c", BUILD, source, CC=compiler, DIST_EXTRA_CONFIG=f"Z:{settings}")
        extensions = [path.read_bytes() for path in source.glob("build/lib*/pydilithium/*.pyd")]
        linked = [re.findall(rb"python\d+\.dll", extension) for extension in extensions]
        assert linked == [[b"python3.dll"]] * 3, "only that DLL has the stable ABI"


PLATFORMS = {
    "aarch64": lambda site: Linux(aarch64.ARM64, aarch64.MAX, "neon", site),
    "s390x": lambda site: Linux(s390x.S390X, s390x.WITH_VECTORS, "z15", site),
    "windows": Windows,
}


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    toolchain.run(sys.executable, "-m", "build", "--sdist", "--outdir", folder, ROOT)
    (archive,) = folder.iterdir()
    return archive


@pytest.fixture(scope="module", params=PLATFORMS)
def installed(request, sdist, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    platform = PLATFORMS[request.param](folder / "site")
    shutil.unpack_archive(sdist, folder, filter="data")
    source = folder / sdist.name.removesuffix(".tar.gz")
    platform.build(source)
    wheel = source / "dist" / f"{source.name}-cp311-abi3-{platform.tag}.whl"
    options = ["--no-index", "--no-deps", "--no-compile", "--target", folder / "site"]
    platform.python("-m", "pip", "install", *options, wheel)
    return platform, source


def test_known_answers(installed):
    platform, source = installed
    printed = platform.python("-Werror", source / "tests" / "packaging" / "known_answers.py")
    print(printed)
    assert printed.startswith(f"known answers pass on {' '.join(platform.backends)} with")


def test_the_api(installed):
    """The tests are the sdist's own."""
    platform, source = installed
    print(platform.python("-c", TEST, source, "-q", *platform.api_tests))
