"""The firmware library on qemu's Cortex-M3 and M4 boards."""

import hashlib
import tempfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import build_plan
from .. import toolchain
from ..remote import Piped

BOARDS = {"cortex-m3": "mps2-an385", "cortex-m4": "mps2-an386"}
FIRMWARE = build_plan.ROOT / "firmware"
EXAMPLE = FIRMWARE / "example"
FAULTED = 99  # The exit status of board.c.

SERVER = [toolchain.RUNNER / "serve.c", toolchain.RUNNER / "armv7m" / "guest.c"]
# What the runner needs beyond the library: the calls by name, and the list of backends.
RUNNER_SOURCES = [
    *SERVER,
    *(build_plan.ROOT / "cpu" / f"{name}.c" for name in ("features", "generic")),
    *(build_plan.ROOT / f"kernels/{name}.c" for name in ("backends", "names", "armv7m/backend")),
    *(
        build_plan.ROOT / f"kernels/portable/{n}.c"
        for n in ("backend", "challenge", "keccak", "packing", "transform")
    ),
    build_plan.ROOT / "lab/calls/call.c",
    *(build_plan.ROOT / f"lab/calls/{n}_calls.c" for n in ("kernel", "scheme", "sponge", "sweep")),
]
FIXED_BACKEND = '-DDL_FIXED_BACKEND="kernels/armv7m/backend.h"'


def tool(name):
    return toolchain.require(f"arm-none-eabi-{name}", "gcc-arm-none-eabi")


@cache
def _state_of_the_sources():
    files = [*build_plan.ROOT.rglob("*.[chS]"), *toolchain.RUNNER.glob("*.h")]
    files += [FIRMWARE / "Makefile", EXAMPLE / "board.ld"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).digest()


def library(cpu, *options):
    """libpydilithium.a, from the Makefile that users run."""
    tool("gcc")
    warnings = " ".join(build_plan.STRICT_WARNINGS)
    command = ["make", "-C", FIRMWARE, f"CPU={cpu}", f"CFLAGS={warnings}", *options]

    def make(path):
        with tempfile.TemporaryDirectory() as folder:
            toolchain.run(*command, f"BUILD={folder}")
            path.write_bytes(Path(folder, "libpydilithium.a").read_bytes())

    return toolchain.cached("libpydilithium.a", (command, _state_of_the_sources()), make)


def link(cpu, sources, flags=()):
    """Sources, objects and libraries on the example's board, with 4 MB of RAM."""
    command = [tool("gcc"), f"-mcpu={cpu}", "-mthumb", "-O2", *build_plan.STRICT_WARNINGS]
    command += [f"-I{build_plan.ROOT}", f"-I{toolchain.RUNNER}"]
    command += ["-nostartfiles", "-Wl,--gc-sections,--defsym=RAM_BYTES=4M,--defsym=STACK_BYTES=32K"]
    command += [*flags, "-T", EXAMPLE / "board.ld", EXAMPLE / "board.c", *sources]
    key = command, [source.read_bytes() for source in sources]
    return toolchain.cached("program.elf", key, lambda path: toolchain.run(*command, "-o", path))


def program(cpu, sources, *options, flags=()):
    """The sources with the library, whose options those are."""
    return link(cpu, [*sources, library(cpu, *options)], flags)


def link_only(cpu, entry_points, *options):
    """What a program links for these functions, with the C library's share."""
    flags = [f"-mcpu={cpu}", "-mthumb", "-nostartfiles", "-Wl,--gc-sections,-edl_firmware_suite"]
    flags += [f"-Wl,-u{name}" for name in ["dl_workspace_bytes", *entry_points]]
    return toolchain.link(tool("gcc"), "size.elf", [library(cpu, *options)], flags)


def flash_bytes(image):
    return int(toolchain.run(tool("size"), image).splitlines()[1].split()[0])


def runner(cpu):
    return program(cpu, RUNNER_SOURCES, "ROUND3=yes", flags=[FIXED_BACKEND])


def qemu(cpu, image, counting=False):
    """The command that runs an image. Counting instructions slows it down."""
    command = [toolchain.require("qemu-system-arm", "qemu-system-arm"), "-M", BOARDS[cpu]]
    command += ["-display", "none", "-monitor", "none", "-serial", "none", "-nic", "none"]
    command += ["-semihosting-config", "enable=on,target=native", "-kernel", str(image)]
    return [*command, "-icount", "shift=7,sleep=off"] if counting else command


def open_backend(cpu, backend, counting=False):
    return Piped(qemu(cpu, runner(cpu), counting), backend)


def instructions(board, call):
    """On a board that counts, what a second repeat adds to the first."""
    once, twice = board.run([replace(call, repeats=repeats) for repeats in (1, 2)])
    return twice.instructions - once.instructions


TARGETS = {
    f"qemu:{cpu}{variant}": partial(open_backend, cpu, cpu + variant)
    for cpu in BOARDS
    for variant in ("", "/low-memory", "/every-round", "/vartime")
}
