"""The core compiles and links, without a warning, for systems that cannot be run here."""

import pytest

from harness.emulators.windows import MSVC_BRANCHES, cross_runner

MACH_O, PORTABLE_EXECUTABLE, ELF = bytes.fromhex("cffaedfe"), b"MZ", b"\x7fELF"


@pytest.mark.parametrize(
    ("triple", "flags", "magic"),
    [
        ("aarch64-macos", (), MACH_O),
        ("x86_64-macos", (), MACH_O),
        ("aarch64-windows-gnu", (), PORTABLE_EXECUTABLE),
        ("aarch64-windows-gnu", MSVC_BRANCHES, PORTABLE_EXECUTABLE),
        ("aarch64-linux-musl", (), ELF),
    ],
)
def test_it_links(triple, flags, magic):
    assert cross_runner(triple, flags).read_bytes().startswith(magic)
