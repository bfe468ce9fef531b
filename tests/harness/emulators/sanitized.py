"""This CPU's backends under AddressSanitizer and UBSan, with every kernel's ranges asserted."""

import platform
from functools import partial

from pydilithium._native import selection

import build_plan
from .. import targets, toolchain
from ..remote import Piped

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# One set of objects serves the runner, the extension and the fuzzers.
FLAGS = [*SANITIZERS, *toolchain.SHARED_FLAGS, "-fsanitize-coverage=inline-8bit-counters,pc-table"]
FLAGS += ["-O1", "-gline-tables-only", "-fno-wrapv", "-DDL_WITH_ASSERTIONS"]

CONTRACTS = toolchain.RUNNER / "contracts.c"
WITH_CONTRACTS = [*SANITIZERS, "-Wl,--wrap=dl_backend_init"]


def instrumented(compiler, flags, extra_sources=()):
    """A backend that this CPU cannot run is compiled plainly, which is much quicker."""
    idle = set(targets.BACKENDS) - {name.split("/")[0] for name in targets.native()}
    sources = [*build_plan.sources(platform.machine()), *extra_sources]
    plain = [source for source in sources if source.parent.name in idle]
    checked = [source for source in sources if source not in plain]
    return toolchain.compile_each(compiler, checked, flags) + toolchain.compile_each(
        "gcc", plain, [*toolchain.SHARED_FLAGS, "-O1"]
    )


def objects(*extra_sources):
    compiler = toolchain.require("clang", "clang, with libclang-rt-dev")
    return instrumented(compiler, FLAGS, extra_sources)


def runner():
    sources = CONTRACTS, toolchain.RUNNER / "serve.c", toolchain.RUNNER / "hosted.c"
    return toolchain.link("clang", "runner", objects(*sources), WITH_CONTRACTS)


def _open(backend):
    return Piped([*toolchain.FIXED_LAYOUT, runner()], backend)


TARGETS = {f"sanitized:{name}": partial(_open, name) for name in selection.BUILT}
