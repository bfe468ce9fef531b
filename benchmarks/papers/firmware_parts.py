"""The instructions of parts of the firmware that no call reaches alone.

The library has no hook for this. qemu logs each address that it executes, or tallies them by
function, and the symbols and debugging information say whose they are.
"""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from harness import toolchain
from harness.calls import Call
from harness.counting import counted
from harness.emulators import armv7m
from harness.remote import Piped

MERGED_LAYERS = "dl_run_layers"  # Every small transform is this function, inlined.


class Step(NamedTuple):
    """The instructions of one kernel: up to its last layer, in its layers, and after them."""

    before: int
    layers: int
    after: int


def _runner(cpu: str) -> Path:
    """With debugging information, which changes no instruction."""
    options = "ROUND3=yes", "CFLAGS=-g"
    return armv7m.program(cpu, armv7m.RUNNER_SOURCES, *options, flags=[armv7m.FIXED_BACKEND, "-g"])


def _trace(cpu: str, call: Call) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "trace")
        logging = ["-singlestep", "-d", "exec,nochain", "-D", log]
        with Piped([*armv7m.qemu(cpu, _runner(cpu)), *logging], cpu) as board:
            board.one(call)
        return re.findall(r"^Trace .*?\[\w+/(\w+)/", log.read_text(), re.MULTILINE)


def _frames(cpu: str, addresses: Iterable[str]) -> dict[str, list[str]]:
    """For each address, "FUNCTION at FILE:LINE" from the innermost inlined function outwards."""
    addresses = sorted(set(addresses))
    options = "--functions", "--inlines", "--pretty-print", "--exe", _runner(cpu)
    listing = toolchain.run(armv7m.tool("addr2line"), *options, input="\n".join(addresses))
    chains = listing.replace("\n (inlined by) ", "\t").splitlines()
    return dict(zip(addresses, (chain.split("\t") for chain in chains), strict=True))


def steps_of(cpu: str, call: Call) -> list[Step]:
    """Each kernel with a small transform that the call runs, in order."""
    trace = _trace(cpu, call)
    frames = _frames(cpu, trace)
    steps = []
    for _, addresses in groupby(trace, lambda address: "lab/calls/" in frames[address][-1]):
        in_layers = [any(MERGED_LAYERS in frame for frame in frames[a]) for a in addresses]
        if layers := sum(in_layers):
            after = in_layers[::-1].index(True)
            steps.append(Step(len(in_layers) - layers - after, layers, after))
    return steps


def share_of_hashing(cpu: str, calls: Iterable[Call]) -> float:
    """In the Keccak kernels and the sponges. Preparing a private key counts, as in the paper."""
    listing = toolchain.run(armv7m.tool("nm"), "--line-numbers", _runner(cpu))
    hashing = re.findall(r" [tT] (\S+)\t\S*/(?:keccak\w*|whole)\.[cS]:", listing)

    def open_board() -> Piped:
        return Piped([*armv7m.qemu(cpu, _runner(cpu)), "-plugin", os.environ["QEMU_PLUGIN"]], cpu)

    with counted(open_board) as counter:
        spent = sum(map(counter.whole_call, calls), Counter())
    return sum(spent[name] for name in set(hashing)) / spent.total()
