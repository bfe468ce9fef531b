"""Each target runs the backend that it names, with the kernels that its CPU should get."""

import pytest

from pydilithium._core import lib
from pydilithium._native import selection
from pydilithium._native.suite import text

from harness import targets
from harness.calls import LEVELS, call

GROUPS = "keccak", "aes", "transform", "challenge", "sampling", "rounding", "packing"


def kernels(usual, **others):
    """A tuple leaves the choice to the CPU that runs the tests."""
    return dict.fromkeys(GROUPS, usual) | others


ANY_AES = "aes-ni", "neon", "cpacf", "portable"
FIRMWARE = {"keccak": "armv7m", "aes": "portable", "transform": "armv7m", "challenge": "armv7m"}
EXPECTED = {
    "portable": kernels("portable"),
    "avx2": kernels("avx2", keccak=("avx2", "avx512vl"), aes=ANY_AES),
    "avx512": kernels(
        "avx512",
        keccak=("avx512/planes", "avx512/scalar", "avx512/zen5"),
        aes="aes-ni",
        transform=("avx512/vnni", "avx512"),
    ),
    "avx512/zen5": kernels(
        "avx512", keccak="avx512/zen5", aes="aes-ni", transform=("avx512/vnni", "avx512")
    ),
    "avx512/alternatives": kernels("avx512", keccak="avx512/words", aes="aes-ni"),
    "avx512/skylake-x": kernels(
        "avx512",
        keccak=("avx512/planes", "avx512/scalar"),
        aes="aes-ni",
        transform=("avx512/vnni", "avx512"),
        sampling="avx2",
        packing="avx2",
    ),
    "neon": kernels("neon", keccak=("neon", "neon/sha3", "neon/wide-sha3"), aes=ANY_AES),
    "neon/wide-sha3": kernels("neon", keccak="neon/wide-sha3"),
    "neon/no-sha3": kernels("neon", aes=ANY_AES),
    "z15": kernels(("z15", "portable"), keccak=("cpacf", "portable"), aes=ANY_AES),
    "bochs:avx2": kernels("avx2", aes="aes-ni"),
    "bochs:avx512": kernels(
        "avx512", keccak="avx512/planes", aes="aes-ni", transform="avx512/vnni"
    ),
    "aarch64:neon": kernels("neon", keccak="neon/sha3"),
    "aarch64:neon/cortex-a72": kernels("neon"),
    "s390x:z15": kernels("z15", keccak="cpacf", aes="cpacf"),
    "s390x:z15/vx": kernels("z15", keccak="portable", aes="portable"),
    "s390x:z15/cpacf": kernels("portable", keccak="cpacf", aes="cpacf"),
    # Firmware's other groups are constants in a header, with no address to name.
    **{
        f"{cpu}{variant}": FIRMWARE | changes
        for cpu in ("cortex-m3", "cortex-m4")
        for variant, changes in {
            "": {},
            "/low-memory": {},
            "/every-round": {"keccak": "armv7m/every-round"},
            "/vartime": {"transform": "armv7m/vartime"},
        }.items()
    },
}


def test_the_backend_that_was_asked_for_runs(target):
    assert target.one(call("backend", LEVELS[0])).read().decode() == target.backend


def test_its_own_kernels_are_installed(target, request):
    name = request.node.callspec.params["target"]
    if name.startswith("sanitized:"):
        expected = kernels("unknown")  # Every group is behind the checks of runner/contracts.c.
    else:
        expected = EXPECTED.get(name) or EXPECTED[target.backend]
    installed = dict(zip(GROUPS, target.kernel_names(), strict=True))
    for group, allowed in expected.items():
        assert installed[group] in (allowed if isinstance(allowed, tuple) else [allowed]), group


HASWELL = "aes popcnt bmi1 bmi2 avx2"
SKYLAKE_X = f"{HASWELL} avx512f avx512bw avx512dq avx512vl"
ICE_LAKE = f"{SKYLAKE_X} avx512vbmi avx512vbmi2 avx512ifma avx512vnni"


@pytest.mark.skipif("avx2" not in selection.BUILT, reason="this machine is not x86-64")
@pytest.mark.parametrize(
    ("backend", "features", "keccak", "aes", "transform"),
    [
        ("avx2", HASWELL, "avx2", "aes-ni", "avx2"),
        ("avx2", HASWELL.removeprefix("aes"), "avx2", "portable", "avx2"),
        ("avx2", SKYLAKE_X, "avx512vl", "aes-ni", "avx2"),
        ("avx2", ICE_LAKE, "avx2", "aes-ni", "avx2"),
        ("avx512", ICE_LAKE, "avx512/planes", "aes-ni", "avx512/vnni"),
        ("avx512", ICE_LAKE.removesuffix("avx512vnni"), "avx512/planes", "aes-ni", "avx512"),
        ("avx512", f"{ICE_LAKE} amd", "avx512/scalar", "aes-ni", "avx512/vnni"),
        ("avx512", f"{ICE_LAKE} amd wide-zen", "avx512/zen5", "aes-ni", "avx512/vnni"),
        ("portable", ICE_LAKE, "portable", "portable", "portable"),
    ],
)
def test_what_each_x86_cpu_would_get(backend, features, keccak, aes, transform):
    """Installing runs no kernel, so any x86-64 CPU can stand in for another."""
    assembled, missing = selection.assemble(backend, targets.feature_mask(features.split()))
    assert not missing
    expected = kernels(backend, keccak=keccak, aes=aes, transform=transform)
    installed = [text(lib.dl_kernel_name(assembled, group)) for group in range(len(GROUPS))]
    assert installed == list(expected.values())
