"""What is committed but computed is up to date."""

import runpy

import pytest

from pydilithium import reference
from pydilithium._native import self_test
from pydilithium._native.known_answers import KNOWN_ANSWERS

from harness import ROOT, known_answers


@pytest.mark.parametrize(
    ("script", "output"),
    [("generate_tables.py", "tables.c"), ("avx512/generate_keccak.py", "avx512/keccak_assembly.h")],
)
def test_generated_sources(script, output):
    generator = runpy.run_path(str(ROOT / "csrc/kernels" / script))
    assert (ROOT / "csrc/kernels" / output).read_text() == generator["source"]()


@pytest.mark.parametrize("params", reference.PARAMETER_SETS.values(), ids=lambda p: p.name)
def test_the_check_before_use_takes_every_path_and_has_the_models_answer(params):
    seed_number, rejected_first, ct0_case, expected = KNOWN_ANSWERS[params.name]
    seed = self_test.seed_of(seed_number)
    pk, sk = reference.keygen(params, seed)

    def faults(sk, number):
        return known_answers.faults_of_first_attempt(params, sk, self_test.message_of(number))

    assert [faults(sk, n) for n in rejected_first] == [{f} for f in known_answers.FIRST_ATTEMPTS]
    assert (ct0_case is not None) == known_answers.ct0_can_fail(params)
    if ct0_case is not None:
        assert faults(self_test.with_extreme_t0(sk, pk), ct0_case) == {"ct0"}
    if known_answers.can_squeeze_again(params):
        assert known_answers.squeezes_again(params, seed)
    assert known_answers.checksum(params, seed_number, rejected_first, ct0_case) == expected
