"""The AArch64 machine code under qemu-user, behind a pipe."""

from functools import cache, partial

from ..foreign import Foreign
from ..remote import Piped, hosted_runner
from ..toolchain import SHARED_FLAGS

ARM64 = Foreign(
    "aarch64", "arm64", wheels=("cffi", "cryptography>=51", "pyasn1", "pyasn1-modules", "tqdm")
)
# Pointer authentication with the architected cipher slows qemu severalfold.
MAX = "max,pauth-impdef=on"


@cache
def _runner(flags):
    return hosted_runner(ARM64.compiler, ARM64.machine, [*SHARED_FLAGS, *flags])


def qemu(backend, cpu, flags=(), **features):
    return Piped([ARM64.qemu, "-cpu", cpu, _runner(flags)], backend, **features)


TARGETS = {
    "aarch64:neon": partial(qemu, "neon", MAX),
    "aarch64:neon/wide-sha3": partial(qemu, "neon/wide-sha3", MAX),
    "aarch64:neon/cortex-a72": partial(qemu, "neon", "cortex-a72"),
    "aarch64:portable": partial(qemu, "portable", "cortex-a72"),
    # The baseline for instruction counts.
    "aarch64:portable/scalar": partial(qemu, "portable", MAX, ("-fno-tree-vectorize",)),
}
