"""What the instructions do that LLVM leaves as calls or as assembly, from the vendors' manuals.

test_instructions.py compares each model with the CPU or an emulator.
"""

from functools import partial

from .. import UnprovedError
from . import aarch64, common, cortex_m, s390x, thumb_assembly, x86, x86_assembly  # noqa: F401
from .registry import matching


def find(name, module):
    if f"\n{name[1:]}:" in module.assembly:
        return partial(thumb_assembly.call, label=name[1:])
    if found := matching(name):
        return found[1]
    raise UnprovedError(f"{name[:200]} is not modelled")
