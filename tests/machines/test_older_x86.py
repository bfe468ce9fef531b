"""The installed package on CPUs that lack a backend's instructions, under qemu."""

import sys

import pytest

from pydilithium import reference

from harness import toolchain
from harness.model import model_keys, remembered

PROGRAM = """
import pydilithium as dl
print(*dl.backends.available())
for name in ("ML-DSA-65", "Dilithium2-AES"):
    key = dl.PrivateKey.from_seed(name, bytes(32))
    signatures = key.sign_many([b"m"] * 5, deterministic=True)
    key.public_key().verify_many(signatures, [b"m"] * 5)
    print(key.backend, signatures[4].hex())
try:
    with dl.backends.use("avx512"):
        pass
except ValueError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("cpu", "expected"),
    [
        ("Nehalem", "portable"),
        ("Haswell", "avx2 portable"),
        ("Haswell,-aes", "avx2 portable"),
        ("Haswell,-xsave", "portable"),
        ("Haswell,-avx2", "portable"),
    ],
)
def test_the_best_backend_that_can_run_is_chosen(cpu, expected):
    qemu = toolchain.require("qemu-x86_64", "qemu-user")
    output = toolchain.run(qemu, "-cpu", cpu, sys.executable, "-c", PROGRAM)
    available, *signed, refusal = output.splitlines()
    assert available == expected
    for name, line in zip(("ML-DSA-65", "Dilithium2-AES"), signed, strict=True):
        params = reference.PARAMETER_SETS[name]
        signature = remembered(reference.sign)(params, model_keys(params)[1], b"m")
        assert line.split() == [expected.split()[0], signature.hex()]
    assert "backend 'avx512' needs" in refusal
    assert "avx512ifma, which this CPU or operating system lacks; choose from" in refusal


@pytest.mark.parametrize(
    ("cpu", "expected"),
    [("EPYC,family=25", False), ("EPYC,family=26", True), ("Haswell,family=26", False)],
)
def test_zen_5_is_told_by_its_maker_and_family(cpu, expected):
    qemu = toolchain.require("qemu-x86_64", "qemu-user")
    info = toolchain.run(qemu, "-cpu", cpu, sys.executable, "-m", "pydilithium", "info")
    assert ("wide-zen" in info.split()) == expected
