"""The s390x machine code under qemu-user, behind a pipe.

qemu has the vector facility, but neither SHAKE nor KMA's AES. runner/s390x/cpacf_model.c supplies
those, and since qemu's query still denies them, their feature bits are forced on.
"""

from functools import cache, partial

from .. import toolchain
from ..foreign import Foreign
from ..remote import Piped, hosted_runner
from ..toolchain import SHARED_FLAGS

S390X = Foreign("s390x", "s390x", wheels=("cffi", "pyasn1", "pyasn1-modules", "tqdm"))
GUEST = toolchain.RUNNER / "s390x"
MODEL = GUEST / "cpacf_model.c"

# The vector kernels must need no more than the first vector facility.
WITH_VECTORS = "qemu,vxeh=off,vxeh2=off"
WITHOUT_VECTORS = f"{WITH_VECTORS},vx=off"

# As in csrc/cpu/s390x.c.
FEATURE_BITS = {"vx": 1, "shake": 2, "kma": 4, "vx|shake|kma": 8}


def cpu_for(features):
    return WITH_VECTORS if "vx" in features else WITHOUT_VECTORS


def forced_bits(features):
    """What the probe would add on a CPU with the model's functions. It finds the vectors itself."""
    bits = sum(FEATURE_BITS[name] for name in features if name != "vx")
    return bits and bits | FEATURE_BITS["vx|shake|kma"]


@cache
def runner(flags=()):
    return hosted_runner(S390X.compiler, S390X.machine, [*SHARED_FLAGS, *flags], [MODEL])


def qemu(backend, features, flags=(), **environment):
    """A machine with just these features: the instructions of any other kill the runner."""
    environment["CPACF_FUNCTIONS"] = " ".join(features)
    variables = [part for name, value in environment.items() for part in ("-E", f"{name}={value}")]
    command = [S390X.qemu, "-cpu", cpu_for(features), *variables, runner(flags)]
    return Piped(command, backend, features_on=forced_bits(features))


EVERYTHING = "vx", "shake", "kma"

TARGETS = {
    "s390x:z15": partial(qemu, "z15", EVERYTHING),
    "s390x:z15/vx": partial(qemu, "z15", ["vx"]),
    "s390x:z15/cpacf": partial(qemu, "z15", ["shake", "kma"]),
    # For counting: each KIMD, KLMD or KMA is issued once.
    "s390x:z15/uninterrupted": partial(qemu, "z15", EVERYTHING, CPACF_UNINTERRUPTED=1),
    # The baseline has no vector instructions, so nothing here is auto-vectorised.
    "s390x:portable": partial(qemu, "portable", []),
}
