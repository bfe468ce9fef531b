"""The x86-64 machine code under Bochs, which has AVX-512 whatever the host. One boot a batch."""

import os
import re
import subprocess
import tempfile
from functools import cache, partial
from io import BytesIO
from pathlib import Path

from .. import PROFILE, toolchain
from ..remote import END_OF_CALLS, Remote

GUEST = toolchain.RUNNER / "bochs"
PROGRAM = 0x200000
PIECE = 2**17  # Bochs loads up to four files into memory, and garbles one that is longer.
CYLINDER = 16 * 63 * 512
# Values of XCR0: the registers that the operating system saves.
YMM_SAVED, ZMM_SAVED = 0x07, 0xE7

CONFIGURATION = """
cpu: model={model}, reset_on_triple_fault=0
megs: 128
romimage: file={rom}
vgaromimage: file=/usr/share/bochs/VGABIOS-lgpl-latest
ata0-master: type=disk, path=calls, cylinders={cylinders}, heads=16, spt=63
boot: disk
display_library: term
port_e9_hack: enabled=1
sound: driver=dummy
speaker: enabled=0
panic: action=fatal
log: log
"""


def _flat(name, objects, address):
    flags = ["-nostdlib", "-static", f"-Wl,--oformat=binary,-Ttext={address:#x},-e0"]
    return toolchain.link("gcc", name, objects, flags, GUEST / "flat.ld")


@cache
def _program():
    flags = ["-fno-pie", "-fno-stack-protector", "-U_FORTIFY_SOURCE"]
    sources = [toolchain.RUNNER / "serve.c", GUEST / "guest.c"]
    objects = toolchain.compile_all("gcc", "x86_64", flags, sources)
    return _flat("guest.bin", objects, PROGRAM)


@cache
def _rom(saved_registers):
    source = GUEST / "rom.S"
    command = ["gcc", "-c", f"-DPROGRAM={PROGRAM}", f"-DSAVED_REGISTERS={saved_registers}", source]
    key = command, source.read_bytes()
    assembled = toolchain.cached("rom.o", key, lambda path: toolchain.run(*command, "-o", path))
    return _flat("rom.bin", [assembled], 0)


class Bochs(Remote):
    interactive = False
    workload = PROFILE.bochs

    def __init__(self, backend, model="tigerlake", saved_registers=ZMM_SAVED):
        super().__init__(backend)
        toolchain.require("bochs-bin", "bochs, with bochs-term and vgabios")
        self._model, self._rom, self._program = (
            model,
            _rom(saved_registers),
            _program().read_bytes(),
        )

    def _prepare(self, folder, calls):
        disk = b"".join(map(self.record, calls)) + END_OF_CALLS
        cylinders = len(disk) // CYLINDER + 1
        (folder / "calls").write_bytes(disk.ljust(cylinders * CYLINDER, b"\0"))
        settings = CONFIGURATION.format(model=self._model, rom=self._rom, cylinders=cylinders)
        for n, start in enumerate(range(0, len(self._program), PIECE), 1):
            (folder / f"piece{n}").write_bytes(self._program[start : start + PIECE])
            settings += f"optramimage{n}: file=piece{n}, address={PROGRAM + start:#x}\n"
        (folder / "bochsrc").write_text(settings)

    def run(self, calls):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            self._prepare(folder, calls)
            (folder / "debugger").write_text("continue\nquit\n")
            # Bochs exits with 1 even after a clean stop, so only the end marker tells.
            with (folder / "output").open("wb") as output:
                subprocess.run(
                    ["bochs-bin", "-q", "-f", "bochsrc", "-rc", "debugger"],
                    cwd=folder,
                    env=os.environ | {"TERM": "dumb"},
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.STDOUT,
                    timeout=3 * toolchain.TIME_LIMIT,
                )
            printed = (folder / "output").read_bytes()
            found = re.search(rb"<<<([0-9a-f]*)>>>", printed)
            log = (folder / "log").read_text() if (folder / "log").exists() else ""
            assert found, f"the guest did not finish:\n{printed[-500:]}\n{log[-2000:]}"
        stream = BytesIO(bytes.fromhex(found[1].decode()))
        return [self.read_reply(stream, call) for call in calls]


TARGETS = {
    f"bochs:{backend}": partial(Bochs, backend)
    for backend in ("avx512", "avx512/zen5", "avx512/alternatives", "avx2")
}
