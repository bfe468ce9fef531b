"""Where work runs, and which code runs there.

A machine that is timed is a backend of this CPU, PLAIN or PLANES. One that is counted is an
emulated target of the tests, M4_PORTABLE or M4_PLAIN.
"""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from pydilithium._native import PARAMETERS, selection
from pydilithium._types import Buffer
from pydilithium.lab._bindings import ffi, lib

from . import builds
from .work import Work
from harness import methods, targets
from harness.calls import Call
from harness.counting import counted
from harness.emulators import armv7m
from harness.remote import Piped

BACKENDS = [name for name in targets.native() if "/" not in name]
PLAIN = "plain"  # The portable backend, with inlining and unrolling compiled out.
PLANES = "avx512/planes"  # avx512 as Intel's CPUs get it, with a lone Keccak in five registers.
VARIANTS = targets.native() + [PLANES] * ("avx512" in BACKENDS)
M4_PORTABLE, M4_PLAIN = "cortex-m4:portable", "cortex-m4:plain"

_GROUPS_OF_PRODUCTS = {
    "ntt": "transform",
    "pspm8": "challenge",
    "index": "index",
    "index-nonnegative": "index_nonnegative",
    "pspm64": "words64",
    "pspm32": "words32",
    "ntt257": "mod257",
    "ntt769": "two_primes",
    "ntt769x3329": "two_primes",
}


@cache
def kernel_names(backend: str) -> dict[str, str]:
    """For each group of kernels, the lab's too, the name of the code that a backend runs."""
    if backend == PLANES:
        return kernel_names("avx512") | {"keccak": PLANES}
    return selection.kernel_names(backend) | methods.kernel_names(targets.InProcess(backend))


def with_own(*kernels: str) -> list[str]:
    """The backends of this CPU that have code of their own for each product or transform."""
    groups = [_GROUPS_OF_PRODUCTS.get(name, name) for name in kernels]
    return [
        backend
        for backend in reversed(BACKENDS)
        if all(kernel_names(backend)[group].partition("/")[0] == backend for group in groups)
    ]


@dataclass
class Job:
    """A run does `units` operations. The setup comes before each run, and is not timed."""

    run: Callable[[], object]
    units: float
    setup: Callable[[], None] | None = None


def _plain_function(name: str) -> Callable:
    address = ctypes.cast(ctypes.CDLL(builds.plain_library())[name], ctypes.c_void_p).value
    return ffi.cast(ffi.typeof(getattr(lib, name)), address)


def _backend(machine: str) -> object:
    if machine == PLAIN:
        backend = ffi.new("dl_backend *")
        _plain_function("dl_backend_init")(backend, 0, 0)
        return backend
    if machine == PLANES:
        as_on_intel = selection.FEATURES & ~targets.feature_mask(["amd", "wide-zen"])
        return selection.assemble("avx512", as_on_intel)[0]
    return selection.assemble(machine, selection.FEATURES)[0]


_REPLY, _WORKSPACE = (ffi.new("uint8_t[]", size) for size in (2**18, lib.DL_CALL_WORKSPACE_BYTES))


def job(machine: str, work: Work) -> Job:
    call = work.call
    suite = ffi.new("dl_suite *", (PARAMETERS[call.params.name][0], _backend(machine)[0]))
    by_name = _plain_function("dl_call_by_name") if machine == PLAIN else lib.dl_call_by_name
    request = call.name.encode(), call.request, len(call.request)

    def run() -> Buffer:
        """The reply, until the next run."""
        length = by_name(suite, *request, _REPLY, len(_REPLY), call.repeats, _WORKSPACE)
        assert length >= 0, f"{call.name} refused its request"
        return ffi.buffer(_REPLY, length)

    return Job(run, call.repeats * work.units)


def instructions(machine: str, call: Call) -> int:
    """Those of one repeat, without its request and reply."""
    if machine in (M4_PORTABLE, M4_PLAIN):
        runner = builds.m4_runner(plain=machine == M4_PLAIN)
        with Piped(armv7m.qemu("cortex-m4", runner, counting=True), "portable") as board:
            return armv7m.instructions(board, call)
    with counted(targets.emulated()[machine]) as counter:
        return counter.instructions(call)
