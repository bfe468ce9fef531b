"""The probe, the choice of kernels and the real extension on AArch64, under qemu."""

import subprocess
import sys
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

import pytest

import build_plan
from harness import toolchain
from harness.calls import LEVELS, call
from harness.counting import counted
from harness.emulators.aarch64 import ARM64, MAX, qemu
from harness.foreign import api_tests
from harness.toolchain import SHARED_FLAGS

PROGRAMS = Path(__file__).with_name("aarch64")
AES = 1 << 1  # Its bit in the mask of features.


def build(folder, name, *more):
    command = [ARM64.compiler, "-O2", "-static", f"-I{build_plan.ROOT}", PROGRAMS / name, *more]
    toolchain.run(*command, "-o", folder / "program")
    return folder / "program"


@pytest.mark.parametrize(
    ("system", "cpu", "reported", "expected"),
    [
        ("__linux__", MAX, [], "neon aes sha3"),
        ("__linux__", "neoverse-n1", [], "neon aes"),
        ("__linux__", "cortex-a72", [], "neon aes"),
        ("__APPLE__", MAX, ["hw.optional.arm.FEAT_SHA3=1"], "neon aes sha3 wide-sha3"),
        ("__APPLE__", MAX, ["hw.optional.armv8_2_sha3=1"], "neon aes sha3 wide-sha3"),
        ("__APPLE__", MAX, ["hw.optional.arm.FEAT_SHA3=0"], "neon aes"),
        ("__APPLE__", MAX, ["hw.optional.arm.FEAT_DIT=1"], "neon aes dit"),
        ("_WIN32", MAX, ["feature30=1", "feature64=1"], "neon aes sha3"),
        ("_WIN32", MAX, ["feature30=1"], "neon aes"),
        ("_WIN32", MAX, [], "neon"),
        ("ANY_OTHER", MAX, [], "neon"),
    ],
)
def test_the_probe_of_each_system(tmp_path, system, cpu, reported, expected):
    flags = ["-U__linux__", f"-D{system}", f"-I{PROGRAMS / 'systems'}"]
    flags += ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]  # Links no kernels.
    program = build(tmp_path, "print_features.c", build_plan.ROOT / "cpu" / "aarch64.c", *flags)
    options = [part for each in reported for part in ("-E", each)]
    found = set(toolchain.run(ARM64.qemu, "-cpu", cpu, *options, program).split())
    if (system, cpu) == ("__linux__", MAX):
        found.discard("dit")  # Whether qemu reports it depends on its version.
    assert found == set(expected.split())


def test_the_probe_finds_dit_on_linux(tmp_path):
    more = build_plan.ROOT / "cpu" / "aarch64.c", PROGRAMS / "reports_dit.c"
    program = build(tmp_path, "print_features.c", *more, "-Wl,--wrap=getauxval")
    assert toolchain.run(ARM64.qemu, program).split() == ["neon", "dit"]


@pytest.mark.parametrize(
    ("backend", "cpu", "lone", "lanes"),
    [
        ("neon", "cortex-a72", "dl_neon_permute_one", "permute_three"),
        ("neon", MAX, "dl_neon_permute_one", "permute_three_sha3"),
        ("neon/no-sha3", MAX, "dl_neon_permute_one", "permute_three"),
        ("neon/wide-sha3", MAX, "permute_one_sha3", "permute_two_sha3"),
    ],
)
def test_the_keccak_that_suits_the_cpu_runs(backend, cpu, lone, lanes):
    with counted(partial(qemu, backend, cpu)) as counter:
        for expected, request in [(lone, [0, bytes(200)]), (lanes, [2, bytes(400)])]:
            assert (
                counter.profile(call("permute", LEVELS[0], request)).most_common()[0][0] == expected
            )


def test_a_cpu_without_sha3_refuses_the_variant_that_needs_it():
    with (
        qemu("neon/wide-sha3", "cortex-a72") as target,
        pytest.raises(AssertionError, match="cannot run"),
    ):
        target.one(call("backend", LEVELS[0]))


def test_aes_falls_back_alone():
    keystream = call("keystream", LEVELS[0], bytes(range(32)), 0x1234, 255, 7)
    with (
        counted(partial(qemu, "neon", MAX)) as having,
        counted(partial(qemu, "neon", MAX, features_off=AES)) as lacking,
    ):
        assert lacking.target.one(call("backend", LEVELS[0])).read() == b"neon"
        assert having.target.one(keystream).read() == lacking.target.one(keystream).read()
        assert 10 * having.instructions(keystream) < lacking.instructions(keystream)


def test_no_vector_strays_outside_its_buffer(tmp_path):
    objects = toolchain.compile_all(ARM64.compiler, ARM64.machine, SHARED_FLAGS)
    program = build(tmp_path, "page_edges.c", *objects)
    assert toolchain.run(ARM64.qemu, "-cpu", MAX, program) == "inside\n"


@pytest.mark.parametrize("before", "01")
def test_dit_is_set_during_each_call_on_secrets_and_restored_after(tmp_path, before):
    """On every backend. The tests on cortex-a72 show that a CPU without the bit is not asked."""
    objects = toolchain.compile_all(ARM64.compiler, ARM64.machine, SHARED_FLAGS)
    program = build(tmp_path, "dit.c", *objects, "-Wl,--wrap=dl_wipe_stack")
    lines = toolchain.run(ARM64.qemu, "-cpu", MAX, program, before).splitlines()
    assert len(lines) >= 20
    for function, during, after in map(str.split, lines):
        assert (during, after) == (before if function == "dl_verify" else "1", before), function


class KnownCount(AbstractContextManager):
    def __init__(self, program):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([ARM64.qemu, program], bufsize=0, **pipes)

    def one(self, call):
        with toolchain.time_limit(self._process):
            self._process.stdin.write(bytes([call.repeats]))
            lines = [self._process.stdout.readline() for _ in range(call.repeats + 1)]
        assert lines == [b"trapped\n"] * call.repeats + [b"done\n"]

    def __exit__(self, *exception):
        with toolchain.time_limit(self._process):
            self._process.communicate()


def test_counts_are_exact_and_leave_out_signal_handlers(tmp_path):
    with counted(partial(KnownCount, build(tmp_path, "known_count.c"))) as counter:
        assert counter.profile(call("any", LEVELS[0])) == {"dl_call_by_name": 3}


TRANSCRIPT = """
import pydilithium as dl
print(dl.backends.current())
round3 = [f"Dilithium{level}{variant}" for level in (2, 3, 5) for variant in ("", "-AES")]
for name in ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87", *round3]:
    key = dl.PrivateKey.from_seed(name, bytes(range(32)))
    messages = [bytes(100 * n) for n in range(4)]
    signatures = key.sign_many(messages, deterministic=True)
    key.public_key().verify_many(signatures, messages)
    saved = [key.to_expanded_bytes(), key.public_key().to_bytes()]
    if name.startswith("ML-DSA"):
        saved += [key.to_private_pem(form="both"), key.public_key().to_pem()]
    print(*(each.hex() for each in [*saved, *signatures, key.sign(b"m", deterministic=True)]))
"""


@pytest.mark.parametrize("cpu", [MAX, "cortex-a72"])
def test_keys_and_signatures_equal_this_machines(cpu):
    backend, *emulated = ARM64.python("-c", TRANSCRIPT, cpu=cpu).splitlines()
    assert backend == "neon"
    assert emulated == toolchain.run(sys.executable, "-c", TRANSCRIPT).splitlines()[1:]


def test_the_python_api():
    print(ARM64.pytest(*api_tests(), cpu=MAX))
