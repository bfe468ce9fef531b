"""The core compiled for Windows by zig's clang, under wine."""

import sys
from functools import partial

from pydilithium._native import selection

from .. import toolchain
from ..remote import Piped, hosted_runner

MSVC_BRANCHES = "-fms-extensions", "-include", str(toolchain.RUNNER / "without_gnu.h")


def cross_runner(triple, flags=()):
    # The baseline CPU and no debug information, as an extension would have.
    compiler = f"{sys.executable} -m ziglang cc -target {triple} -mcpu=baseline -g0"
    machine = triple.split("-")[0]
    if machine == "aarch64":  # zig has its own names for -march, and the last one given counts.
        flags = *flags, "-march=baseline+aes+sha2+sha3"
    return hosted_runner(compiler, machine, flags, link_flags=())


def wine(backend, flags=()):
    program = cross_runner("x86_64-windows-gnu", flags)
    environment = ["env", "WINEDEBUG=-all", f"WINEPREFIX={toolchain.CACHE / 'wine'}"]
    return Piped([*environment, toolchain.require("wine", "wine, with wine64"), program], backend)


TARGETS = {
    f"wine:{name}{variant}": partial(wine, name, flags)
    for name in selection.BUILT
    if "/" not in name
    for variant, flags in [("", ()), ("/msvc-branches", MSVC_BRANCHES)]
}
