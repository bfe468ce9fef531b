"""This CPU's backends under AddressSanitizer and UBSan, with every kernel's ranges asserted."""

import platform
from functools import partial

from pydilithium import _selection

from .. import toolchain
from ..remote import Piped

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# One set of objects serves the runner, the extension and the fuzzers.
FLAGS = [*SANITIZERS, *toolchain.SHARED_FLAGS, "-fsanitize-coverage=inline-8bit-counters,pc-table"]
FLAGS += ["-O2", "-gline-tables-only", "-fno-wrapv", "-DDL_CHECK_RANGES"]

CONTRACTS = toolchain.RUNNER / "contracts.c"
WITH_CONTRACTS = [*SANITIZERS, "-Wl,--wrap=dl_backend_init"]


def objects(*extra_sources):
    compiler = toolchain.require("clang", "clang, with libclang-rt-dev")
    return toolchain.compile_all(compiler, platform.machine(), FLAGS, extra_sources)


def runner():
    sources = CONTRACTS, toolchain.RUNNER / "serve.c", toolchain.RUNNER / "hosted.c"
    return toolchain.link("clang", "runner", objects(*sources), WITH_CONTRACTS)


def _open(backend):
    return Piped([*toolchain.FIXED_LAYOUT, runner()], backend)


TARGETS = {
    f"sanitized:{name}": partial(_open, name)
    for name in _selection.BUILT
    if not _selection.assemble(name, _selection.FEATURES)[1]
}
