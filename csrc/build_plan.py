"""Which C files a target needs and with which flags. setup.py and the emulator tests read this.

A folder may have a build.toml with these keys:
    machine      the only architecture that compiles it, as binding/target.c names them, or armv7m
    gnu, msvc    flags for its files; so only a backend's own code gets its instruction set
    [files]      further GNU flags, by file name
A backend's folder in lab/kernels has the settings of its folder in kernels.
"""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parent
CORE, LAB, LISTS = "pydilithium._core", "pydilithium._lab", "pydilithium._lists"
# The files that are not freestanding. The second is the whole of LISTS.
BINDING = ROOT / "binding" / "memory.c"
LISTS_SOURCE = ROOT / "binding" / "lists.c"
PROBE = ROOT / "binding" / "target.c"
# What CFFI reads for each of its extensions.
HEADERS = {
    CORE: [
        *("pydilithium.h", "pydilithium_offline.h"),
        *("kernels/names.h", "offline/stock.h", "batch/rows.h"),
        *("binding/columns.h", "binding/memory.h"),
    ],
    LAB: ["pydilithium_lab.h", "pydilithium_methods.h", "lab/calls/by_name.h"],
}
# The lab composes the core's steps, and reaches its kernels only through its suites.
_LAB_ONLY = "lab/", "kernels/small_tables.c"
_IN_BOTH = "batch/", "offline/", "scheme/", "support/", "xof/", "kernels/tables.c"

STRICT_WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wvla", "-Werror"]

_ONE_ARCHITECTURE = (
    "pydilithium is built for one architecture at a time, since each has its own files and flags. "
    "On macOS, set ARCHFLAGS to '-arch arm64' or to '-arch x86_64'."
)


class Target(NamedTuple):
    machine: str
    extra_flags: list[str]  # For every file.


def read_target(compiled_probe: bytes) -> Target:
    """What the compiler builds for, from the object that it made of PROBE."""
    found = set(re.findall(rb"pydilithium target <(\w+)> <([\w-]*)>", compiled_probe))
    if not found:
        raise ValueError(f"the compiler's target cannot be read from its object for {PROBE.name}")
    if len(found) > 1:
        raise ValueError(_ONE_ARCHITECTURE)
    machine, compiler = found.pop()
    # On Windows, GCC aligns its stack to 16 bytes but spills wider vectors by aligned moves.
    misaligned = (machine, compiler) == (b"x86_64", b"mingw-gcc")
    return Target(machine.decode(), ["-Wa,-muse-unaligned-vector-move"] if misaligned else [])


def macos_environment(platform: str, machine: str, archflags: str) -> dict[str, str]:
    """Variables that make the compiler and the wheel's tag agree on one architecture.

    `platform` is CPython's own, which for python.org's builds ends in universal2.
    """
    architecture, *others = set(re.findall(r"-arch\s+(\S+)", archflags)) or [machine]
    if others:
        raise ValueError(_ONE_ARCHITECTURE)
    release = platform.split("-")[1]
    if architecture == "arm64" and release.startswith("10."):  # pip knows no such tag.
        release = "11.0"
    return {
        "ARCHFLAGS": archflags if "-arch" in archflags else f"{archflags} -arch {machine}".strip(),
        "_PYTHON_HOST_PLATFORM": f"macosx-{release}-{architecture}",
    }


def _settings(source: Path) -> dict[str, Any]:
    folder = source.parent
    if folder.parent == ROOT / "lab" / "kernels":
        folder = ROOT / "kernels" / folder.name
    path = folder / "build.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def sources(machine: str) -> list[Path]:
    """The files to compile. A machine with no backend of its own gets the portable one."""
    every = sorted(set(ROOT.rglob("*.[cS]")) - {BINDING, LISTS_SOURCE, PROBE})
    return [source for source in every if _settings(source).get("machine", machine) == machine]


def extension_sources(module: str, machine: str) -> list[Path]:
    def belongs(source: Path) -> bool:
        name = source.relative_to(ROOT).as_posix()
        return name.startswith(_IN_BOTH) or name.startswith(_LAB_ONLY) == (module == LAB)

    return list(filter(belongs, [*sources(machine), BINDING]))


def flags(source: Path, *, msvc: bool = False) -> list[str]:
    settings = _settings(source)
    if msvc:
        # setuptools asks for /GL, which would inline across folders whose /arch differs.
        return ["/std:c11", "/O2", "/GL-", *settings.get("msvc", [])]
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
