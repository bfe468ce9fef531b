"""The kernels' source, translated for each backend's own target."""

import re
from functools import cache

import build_plan
from proofs.symbolic import ir

N, Q = 256, 8380417
X86, ARM = ("--target=x86_64-linux-gnu",), ("--target=thumbv7m-none-eabi",)
# The folder under csrc/kernels, and the flags for its target.
BACKENDS = {
    "portable": ("portable", X86),
    "avx2": ("avx2", X86),
    "avx512": ("avx512", X86),
    "neon": ("neon", ("--target=aarch64-linux-gnu",)),
    "z15": ("z15", ("--target=s390x-linux-gnu",)),
    "cortex-m3": ("armv7m", (*ARM, "-mcpu=cortex-m3")),
    "cortex-m4": ("armv7m", (*ARM, "-mcpu=cortex-m4")),
}
VECTORS_AND_PORTABLE = "portable", "avx2", "avx512", "neon", "z15"
# The backends on which each group of kernels is proved.
PROVED = {
    "transform": tuple(BACKENDS),
    "rounding": VECTORS_AND_PORTABLE,
    "challenge": VECTORS_AND_PORTABLE,
    "packing": (*VECTORS_AND_PORTABLE, "cortex-m4"),
    "keccak": ("portable", "avx2", "avx512", "neon", "cortex-m4"),
}
# Files outside a group's own that it calls.
CALLED = {
    ("portable", "challenge"): ["portable/rounding.c"],
    ("avx512", "keccak"): ["avx2/keccak.c", "avx2/keccak_one.c"],
}
Z_MINIMUM = "@_ZL7vec_minDv4_jS_"


def with_plain_minimum(text):
    """IBM Z's header builds the unsigned minimum from masks, which bounds cannot follow.

    test_checker.py proves that this changes nothing.
    """
    definition = rf"define internal [^\n]*{Z_MINIMUM}\(.*?\n\}}"
    declaration = f"declare <4 x i32> {Z_MINIMUM}(<4 x i32>, <4 x i32>)"
    return re.sub(definition, declaration, text, flags=re.S).replace(Z_MINIMUM, "@llvm.umin.v4i32")


@cache
def module_of(backend, group, csrc=build_plan.ROOT):
    folder, flags = BACKENDS[backend]
    own = [f"{folder}/{path.name}" for path in (csrc / "kernels" / folder).glob(f"{group}*.[cS]")]
    names = [*sorted(own), *CALLED.get((backend, group), []), "tables.c", "challenge.c"]
    edit = with_plain_minimum if (backend, group) == ("z15", "transform") else None
    return ir.Module(ir.translate(csrc, [f"kernels/{name}" for name in names], flags, edit))


def tables(backend, group):
    """The names of the tables of this group that the backend's folder declares."""
    folder = BACKENDS[backend][0]
    headers = "".join(
        path.read_text() for path in (build_plan.ROOT / "kernels" / folder).glob("*.h")
    )
    lists = re.findall(rf"extern const dl_{group}_kernels ([^;]*);", headers)
    return re.findall(r"\w+", " ".join(lists))


def only_table(backend, group):
    (name,) = tables(backend, group)
    return name
