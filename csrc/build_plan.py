"""Which C files a target needs and with which flags. setup.py and the emulator tests read this.

A folder may have a build.toml with these keys:
    machine      the only architecture that compiles it
    gnu, msvc    flags for its files; so only a backend's own code gets its instruction set
    [files]      further GNU flags, by file name
"""

import re
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent
MODULE = "pydilithium._core"
API_HEADERS = [
    *sorted(ROOT.glob("pydilithium*.h")),
    ROOT / "offline/stock.h",
    ROOT / "binding/memory.h",
]

STRICT_WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wvla", "-Werror"]

_MACHINE_ALIASES = {"amd64": "x86_64", "arm64": "aarch64"}


def _settings(source: Path) -> dict[str, Any]:
    path = source.with_name("build.toml")
    return tomllib.loads(path.read_text()) if path.exists() else {}


def sources(platform: str) -> list[Path]:
    """The files to compile for a machine name, or for a platform tag that ends in one."""
    for alias, machine in _MACHINE_ALIASES.items():
        platform = platform.lower().replace(alias, machine)
    every = sorted(ROOT.rglob("*.[cS]"))
    return [source for source in every if platform.endswith(_settings(source).get("machine", ""))]


def flags(source: Path, *, msvc: bool = False) -> list[str]:
    settings = _settings(source)
    if msvc:
        return ["/std:c11", "/O2", *settings.get("msvc", [])]
    own = settings.get("gnu", []) + settings.get("files", {}).get(source.name, [])
    return ["-std=c11", "-O2", "-fvisibility=hidden", *own]


def write_bindings(path: Path) -> None:
    """The C source of the extension module, made from the API headers."""
    from cffi import FFI  # Firmware is built without it.

    ffi = FFI()
    for header in API_HEADERS:
        ffi.cdef(re.sub(r"^#.*", "", header.read_text(encoding="utf-8"), flags=re.MULTILINE))
    ffi.set_source(
        MODULE, "".join(f'#include "{h.relative_to(ROOT).as_posix()}"\n' for h in API_HEADERS)
    )
    ffi.emit_c_code(str(path))
