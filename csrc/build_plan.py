"""Which C files a target needs and with which flags. setup.py and the emulator tests read this."""

from pathlib import Path

ROOT = Path(__file__).parent

_SHARED_FOLDERS = ["support", "scheme", "xof", "cpu", "harness", "kernels", "kernels/portable"]
_BACKENDS = {"x86_64": ["avx2", "avx512"]}
_MACHINE_ALIASES = {"amd64": "x86_64", "arm64": "aarch64"}

_AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
_AVX512 = [f"-mavx512{name}" for name in ("f", "bw", "dq", "vl", "vbmi", "vbmi2", "ifma")]

# Keyed by folder or file. Only a backend's own files get its instruction set, so that the rest
# runs on any CPU of the architecture.
_GNU_FLAGS = {
    "kernels/portable": ["-O3"],
    "kernels/avx2": _AVX2,
    "kernels/avx2/aes.c": ["-maes"],
    "kernels/avx512": _AVX2 + _AVX512,
}
_MSVC_FLAGS = {"kernels/avx2": ["/arch:AVX2"], "kernels/avx512": ["/arch:AVX512"]}

STRICT_WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wvla", "-Werror"]


def sources(platform: str) -> list[Path]:
    """The C files for a machine name, or for a platform tag that ends in one."""
    for alias, machine in _MACHINE_ALIASES.items():
        platform = platform.lower().replace(alias, machine)
    folders = list(_SHARED_FOLDERS)
    for machine, backends in _BACKENDS.items():
        if platform.endswith(machine):
            folders += [f"kernels/{backend}" for backend in backends]
    return [path for folder in folders for path in sorted((ROOT / folder).glob("*.c"))]


def flags(source: Path, *, msvc: bool = False) -> list[str]:
    relative = source.relative_to(ROOT)
    common = ["/std:c11", "/O2"] if msvc else ["-std=c11", "-O2", "-fvisibility=hidden"]
    table = _MSVC_FLAGS if msvc else _GNU_FLAGS
    return common + table.get(relative.parent.as_posix(), []) + table.get(relative.as_posix(), [])
