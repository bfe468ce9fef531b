"""What is committed but computed is up to date."""

import runpy

import pytest

from pydilithium import _self_test, reference

from harness import ROOT


@pytest.mark.parametrize(
    ("script", "output"),
    [("generate_tables.py", "tables.c"), ("avx512/generate_keccak.py", "avx512/keccak_assembly.h")],
)
def test_generated_sources(script, output):
    generator = runpy.run_path(str(ROOT / "csrc/kernels" / script))
    assert (ROOT / "csrc/kernels" / output).read_text() == generator["source"]()


def test_the_known_answer_is_the_models_first_attempt():
    params = reference.PARAMETER_SETS["ML-DSA-44"]
    pk, sk = reference.keygen(params, _self_test.SEED)
    mu = reference.message_representative(params, pk, b"\0\0" + _self_test.MESSAGE)
    assert next(reference.attempts(params, sk, mu)).c_tilde == _self_test.C_TILDE
    assert reference.sign_mu(params, sk, mu)[:32] == _self_test.C_TILDE
