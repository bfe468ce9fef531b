"""Which C files a target needs and with which flags. setup.py and the emulator tests read this.

A folder may have a build.toml with these keys:
    machine      the only architecture that compiles it
    gnu, msvc    flags for its files; so only a backend's own code gets its instruction set
    [files]      further GNU flags, by file name
A backend's folder in lab/kernels has the settings of its folder in kernels.
"""

import re
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent
CORE, LAB = "pydilithium._core", "pydilithium._lab"
BINDING = ROOT / "binding" / "memory.c"  # The one file that is not freestanding.
# What CFFI reads for each extension.
HEADERS = {
    CORE: [
        *("pydilithium.h", "pydilithium_offline.h"),
        *("offline/stock.h", "rows/rows.h", "rows/columns.h", "binding/memory.h"),
    ],
    LAB: ["pydilithium_lab.h", "pydilithium_methods.h", "lab/calls/by_name.h"],
}
# The lab composes the core's steps, and reaches its kernels only through its suites.
_LAB_ONLY = "lab/", "kernels/small_tables.c"
_IN_BOTH = "offline/", "schedule/", "scheme/", "support/", "xof/"

STRICT_WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wvla", "-Werror"]

_MACHINE_ALIASES = {"amd64": "x86_64", "arm64": "aarch64"}


def _settings(source: Path) -> dict[str, Any]:
    folder = source.parent
    if folder.parent == ROOT / "lab" / "kernels":
        folder = ROOT / "kernels" / folder.name
    path = folder / "build.toml"
    return tomllib.loads(path.read_text()) if path.exists() else {}


def sources(platform: str) -> list[Path]:
    """The files to compile for a machine name, or for a platform tag that ends in one."""
    for alias, machine in _MACHINE_ALIASES.items():
        platform = platform.lower().replace(alias, machine)
    every = sorted(set(ROOT.rglob("*.[cS]")) - {BINDING})
    return [source for source in every if platform.endswith(_settings(source).get("machine", ""))]


def extension_sources(module: str, platform: str) -> list[Path]:
    def belongs(source: Path) -> bool:
        name = source.relative_to(ROOT).as_posix()
        return name.startswith(_IN_BOTH) or name.startswith(_LAB_ONLY) == (module == LAB)

    return list(filter(belongs, [*sources(platform), BINDING]))


def flags(source: Path, *, msvc: bool = False) -> list[str]:
    settings = _settings(source)
    if msvc:
        return ["/std:c11", "/O2", *settings.get("msvc", [])]
    own = settings.get("gnu", []) + settings.get("files", {}).get(source.name, [])
    return ["-std=c11", "-O2", "-fvisibility=hidden", *own]


def _declarations(module: str) -> Any:
    from cffi import FFI  # Firmware is built without it.

    ffi = FFI()
    if module == LAB:
        ffi.include(_declarations(CORE))
    for header in HEADERS[module]:
        text = (ROOT / header).read_text(encoding="utf-8")
        ffi.cdef(re.sub(r"^#.*", "", text, flags=re.MULTILINE))
    headers = dict.fromkeys(HEADERS[CORE] + HEADERS[module])
    ffi.set_source(module, "".join(f'#include "{header}"\n' for header in headers))
    return ffi


def write_bindings(module: str, path: Path) -> None:
    """The C source of an extension module, made from its headers."""
    _declarations(module).emit_c_code(str(path))
