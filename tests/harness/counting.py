"""Exact counts of the instructions that a call executes under qemu-user.

Any target will do that starts a static runner when it is opened. A signal handler that stands in
for a missing instruction is left out, with all that it calls, if its name ends in `_handler`: the
instruction then counts as one each time it is issued.
"""

import mmap
import os
import struct
import tempfile
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

from . import toolchain

NAME_BYTES, MAX_FUNCTIONS = 56, 2048
FUNCTION = struct.Struct(f"Q{NAME_BYTES}s")


def _plugin():
    source = toolchain.RUNNER / "qemu" / "counter.c"
    command = ["gcc", "-O2", "-Wall", "-Werror", "-shared", "-fPIC", source]
    command += [f"-DNAME_BYTES={NAME_BYTES}", f"-DMAX_FUNCTIONS={MAX_FUNCTIONS}"]
    key = command, source.read_bytes()
    return toolchain.cached("counter.so", key, lambda path: toolchain.run(*command, "-o", path))


class Counted:
    def __init__(self, target, tally):
        self.target = target
        self._tally = tally

    def _so_far(self):
        entries = FUNCTION.iter_unpack(self._tally[:])
        return Counter({name.rstrip(b"\0").decode(): count for count, name in entries if count})

    def whole_call(self, call):
        before = self._so_far()
        self.target.one(call)
        spent = self._so_far() - before
        assert spent, "nothing was counted: the target does not run under qemu-user"
        return spent

    def profile(self, call):
        """By function, what a second repeat adds: the operation without its request and reply."""
        once, twice = (self.whole_call(replace(call, repeats=repeats)) for repeats in (1, 2))
        twice.subtract(once)
        return Counter({name: count for name, count in twice.items() if count})

    def instructions(self, call):
        return self.profile(call).total()


@contextmanager
def counted(open_target):
    """A Counted, given a function that opens a target, such as a value of TARGETS."""
    with tempfile.NamedTemporaryFile() as file:
        file.truncate(MAX_FUNCTIONS * FUNCTION.size)
        with mock.patch.dict(os.environ, QEMU_PLUGIN=f"{_plugin()},tally={file.name}"):
            target = open_target()
        with target, mmap.mmap(file.fileno(), 0) as tally:
            yield Counted(target, tally)
