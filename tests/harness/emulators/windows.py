"""Windows under wine: the core compiled by zig's clang, and conda-forge's CPython."""

import os
import sys
from functools import partial

from pydilithium._native import selection

from .. import conda, toolchain
from ..remote import Piped, hosted_runner

MSVC_BRANCHES = "-fms-extensions", "-include", str(toolchain.RUNNER / "without_gnu.h")
PROCESS_PRNG = toolchain.RUNNER / "windows" / "process_prng.c"
PYTHON = "3.11"  # Later ones call functions that wine 8 lacks.


def cross_runner(triple, flags=()):
    # The baseline CPU and no debug information, as an extension would have.
    compiler = f"{sys.executable} -m ziglang cc -target {triple} -mcpu=baseline -g0"
    machine = triple.split("-")[0]
    if machine == "aarch64":  # zig has its own names for -march, and the last one given counts.
        flags = *flags, "-march=baseline+aes+sha2+sha3"
    return hosted_runner(compiler, machine, flags, link_flags=())


def _wine(prefix):
    """The start of a command."""
    # NumPy needs CPython's own C library. Under wine's debugger, a crash would exit with 0.
    overrides = "ucrtbase=n,b;winedbg.exe=d"
    environment = ["WINEDEBUG=-all", f"WINEPREFIX={prefix}", f"WINEDLLOVERRIDES={overrides}"]
    return ["env", *environment, toolchain.require("wine", "wine, with wine64")]


def _windows_10(purpose):
    """Each purpose has its own, as the first program's pipes stay open until the last has ended."""

    def create(prefix):
        toolchain.run(*_wine(prefix), "winecfg", "-v", "win10")
        toolchain.run("wineserver", "--wait", env=os.environ | {"WINEPREFIX": str(prefix)})

    return _wine(toolchain.cached("wine", purpose, create))


def wine(backend, flags=()):
    return Piped([*_windows_10("runners"), cross_runner("x86_64-windows-gnu", flags)], backend)


def mingw():
    return toolchain.require("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")


def cpython(requirements):
    """The start of a command that runs a Windows CPython which has these packages."""

    def create(path):
        path.mkdir()
        home = path / "home"
        conda.install(home, "--platform=win-64", f"python={PYTHON}")
        toolchain.run(mingw(), "-shared", PROCESS_PRNG, "-o", home / "bcryptprimitives.dll")
        wheels = ["--only-binary=:all:", "--platform=win_amd64", f"--python-version={PYTHON}"]
        wheels += ["--no-compile", f"--target={home / 'Lib' / 'site-packages'}", *requirements]
        toolchain.run(sys.executable, "-m", "pip", "install", *wheels)

    key = PYTHON, requirements, PROCESS_PRNG.read_bytes()
    home = toolchain.cached("windows-python", key, create) / "home"
    return [*_windows_10("python"), home / "python.exe"]


TARGETS = {
    f"wine:{name}{variant}": partial(wine, name, flags)
    for name in selection.BUILT
    if "/" not in name
    for variant, flags in [("", ()), ("/msvc-branches", MSVC_BRANCHES)]
}
