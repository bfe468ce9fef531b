"""The portable backend and the lab, compiled as the papers compiled their baselines."""

from functools import cache
from pathlib import Path

import build_plan
from harness import toolchain
from harness.emulators import armv7m

_PORTABLE_ONLY = "-include", Path(__file__).with_name("plain.h")
# Without inlining, gcc no longer sees why some indices stay within their arrays.
_PLAIN = "-DPLAIN", "-fno-inline", "-fno-unroll-loops", "-fno-peel-loops", "-Wno-array-bounds"
_M4 = "-mcpu=cortex-m4", "-mthumb"


def _objects(compiler: str, flags: tuple[str, ...], plain: bool) -> dict[Path, Path]:
    """For each source. Keccak and AES are never plain, as in Ravi et al."""
    sources = build_plan.sources("")
    changed = [each for each in sources if plain and each.stem not in ("keccak", "aes")]
    kept = [each for each in sources if each not in changed]
    objects = toolchain.compile_each(compiler, changed, [*flags, *_PORTABLE_ONLY, *_PLAIN])
    objects += toolchain.compile_each(compiler, kept, [*flags, *_PORTABLE_ONLY])
    return dict(zip(changed + kept, objects, strict=True))


@cache
def _plain_objects() -> list[Path]:
    """For this CPU. A library shows their functions, which still call each other directly."""
    return list(_objects("gcc", ("-fPIC", "-fvisibility=protected"), plain=True).values())


def plain_library() -> Path:
    return toolchain.link("gcc", "plain.so", _plain_objects(), ["-shared"])


def plain_runner() -> Path:
    server = [toolchain.RUNNER / "serve.c", toolchain.RUNNER / "hosted.c"]
    objects = toolchain.compile_each("gcc", server, _PORTABLE_ONLY)
    return toolchain.link("gcc", "plain", [*objects, *_plain_objects()])


@cache
def m4_objects(plain: bool) -> dict[Path, Path]:
    return _objects(armv7m.tool("gcc"), _M4, plain)


def m4_runner(plain: bool) -> Path:
    return armv7m.link("cortex-m4", [*armv7m.SERVER, *m4_objects(plain).values()])
