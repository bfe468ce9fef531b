"""Where valgrind cannot go, kernels execute as many instructions whatever the secret.

A count shows a branch. It misses an address that depends on a secret.
"""

from contextlib import contextmanager
from functools import partial

import pytest

from harness.calls import LEVELS, call
from harness.counting import counted
from harness.emulators import aarch64, armv7m, s390x
from harness.emulators.bochs import Bochs
from harness.secret_groups import groups, leaky_group


@contextmanager
def by_guest(open_target):
    with open_target() as target:
        yield target, lambda calls: [reply.instructions for reply in target.run(calls)]


@contextmanager
def by_plugin(open_target):
    with counted(open_target) as counter:
        yield counter.target, lambda calls: [counter.whole_call(each).total() for each in calls]


MACHINES = {
    **{
        name: partial(by_guest, partial(Bochs, name))
        for name in ("avx512", "avx512/zen5", "avx512/alternatives")
    },
    **{
        name: partial(by_plugin, aarch64.TARGETS[f"aarch64:{name}"])
        for name in ("neon", "neon/wide-sha3")
    },
    "z15": partial(by_plugin, s390x.TARGETS["s390x:z15/uninterrupted"]),
    **{
        cpu: partial(by_guest, partial(armv7m.open_backend, cpu, cpu, counting=True))
        for cpu in armv7m.BOARDS
    },
}


@pytest.mark.parametrize("machine", MACHINES)
def test_counts_do_not_depend_on_secrets(machine):
    firmware = machine in armv7m.BOARDS
    rounding = 1 if firmware else 0  # The boards' counter is a timer.

    with MACHINES[machine]() as (target, count):
        width = target.one(call("keccak_width", LEVELS[0])).int()
        everything = [each for p in LEVELS[:2] for each in groups(p, width, not firmware)]
        everything.append(leaky_group(LEVELS[0]))
        counts = iter(count([each for group in everything for each in group]))

    uneven = []
    for group in everything:
        seen = [next(counts) for _ in group]
        assert min(seen) > 256
        if max(seen) - min(seen) > rounding:
            uneven.append(group[0].name)
    assert uneven == ["uniform"]
