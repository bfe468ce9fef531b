"""What the build decides for systems that are not at hand."""

import ctypes
import platform
from pathlib import Path

import pytest

import build_plan
from harness import toolchain

FREESTANDING = "-ffreestanding", f"-I{build_plan.ROOT}"


def probe(triple, folder):
    command = [toolchain.require("clang", "clang"), f"--target={triple}", *FREESTANDING]
    toolchain.run(*command, "-c", build_plan.PROBE, "-o", folder / "probe.o")
    return (folder / "probe.o").read_bytes()


@pytest.mark.parametrize(
    ("triple", "backends"),
    [
        ("x86_64-w64-windows-gnu", {"avx2", "avx512"}),
        ("x86_64-pc-windows-msvc", {"avx2", "avx512"}),
        ("x86_64-pc-solaris2.11", {"avx2", "avx512"}),
        ("x86_64-unknown-netbsd", {"avx2", "avx512"}),
        ("aarch64-linux-android", {"neon"}),
        ("aarch64-pc-windows-msvc", {"neon"}),
        ("arm64-apple-macos11", {"neon"}),
        ("s390x-linux-gnu", {"z15"}),
        ("aarch64_be-linux-gnu", set()),
        ("armv7a-linux-androideabi", set()),
        ("i686-linux-gnu", set()),
        ("riscv64-linux-gnu", set()),
    ],
)
def test_the_compilers_target_chooses_the_backends(triple, backends, tmp_path):
    target = build_plan.read_target(probe(triple, tmp_path))
    sources = build_plan.extension_sources(build_plan.CORE, target.machine)
    chosen = {source.parent.name for source in sources if source.name == "backend.c"}
    assert (chosen, target.extra_flags) == ({"portable", *backends}, [])


def test_an_object_with_two_targets_or_none_is_refused(tmp_path):
    universal = b"".join(probe(f"{each}-apple-macos11", tmp_path) for each in ("x86_64", "arm64"))
    with pytest.raises(ValueError, match="one architecture at a time"):
        build_plan.read_target(universal)
    with pytest.raises(ValueError, match="cannot be read"):
        build_plan.read_target(b"")


@pytest.mark.parametrize(
    ("own", "machine", "given", "archflags", "tag"),
    [
        ("macosx-10.9-universal2", "arm64", "", "-arch arm64", "macosx-11.0-arm64"),
        ("macosx-10.13-universal2", "x86_64", "", "-arch x86_64", "macosx-10.13-x86_64"),
        ("macosx-10.9-universal2", "arm64", "-arch x86_64", "-arch x86_64", "macosx-10.9-x86_64"),
        ("macosx-14.0-arm64", "arm64", "-Wno-error", "-Wno-error -arch arm64", "macosx-14.0-arm64"),
    ],
)
def test_a_macos_wheel_is_tagged_with_what_it_holds(own, machine, given, archflags, tag):
    environment = build_plan.macos_environment(own, machine, given)
    assert environment == {"ARCHFLAGS": archflags, "_PYTHON_HOST_PLATFORM": tag}


def test_two_architectures_in_archflags_are_refused():
    with pytest.raises(ValueError, match="one architecture at a time"):
        build_plan.macos_environment("macosx-10.9-universal2", "arm64", "-arch arm64 -arch x86_64")


def test_msvc_optimises_no_file_together_with_another():
    assert all("/GL-" in build_plan.flags(each, msvc=True) for each in build_plan.sources("x86_64"))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it runs x86-64's probe")
@pytest.mark.parametrize(("system", "avx512"), [("__linux__", True), ("__APPLE__", False)])
def test_intel_macs_never_get_avx512(system, avx512, tmp_path):
    flags = ["-U__GNUC__", "-U__clang__", f"-D{system}", "-shared", "-fPIC", *FREESTANDING]
    flags.append(f"-I{Path(__file__).with_name('every_feature')}")
    sources = [build_plan.ROOT / "cpu" / name for name in ("x86_64.c", "features.c")]
    toolchain.run("gcc", *flags, *sources, "-o", tmp_path / "cpu.so")
    cpu = ctypes.CDLL(tmp_path / "cpu.so")
    cpu.dl_feature_name.restype = ctypes.c_char_p
    found = {cpu.dl_feature_name(bit) for bit in range(31) if cpu.dl_cpu_features() >> bit & 1}
    assert b"avx2" in found
    assert any(name.startswith(b"avx512") for name in found) == avx512
