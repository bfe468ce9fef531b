"""The probe on Bochs's CPU models."""

import pytest

from harness.calls import LEVELS, call
from harness.emulators.bochs import YMM_SAVED, ZMM_SAVED, Bochs
from harness.model import model_keys


@pytest.mark.parametrize(
    ("model", "saved_registers", "expected"),
    [
        ("tigerlake", ZMM_SAVED, "avx512"),
        ("tigerlake", YMM_SAVED, "avx2"),
        ("corei7_skylake_x", ZMM_SAVED, "avx2"),
    ],
)
def test_the_probe_picks_a_backend_that_runs(model, saved_registers, expected):
    params = LEVELS[0]
    calls = [call("backend", params), call("generate", params, bytes(32))]
    name, keys = Bochs(None, model, saved_registers).run(calls)
    assert name.read().decode() == expected
    assert keys.read() == b"".join(model_keys(params))


def test_a_cpu_without_vbmi_and_ifma_refuses_the_backend():
    with pytest.raises(AssertionError, match="cannot run avx512"):
        Bochs("avx512", "corei7_skylake_x").one(call("backend", LEVELS[0]))
