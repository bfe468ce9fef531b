"""Each rejection case catches a signer that is too lenient in that check."""

import pytest

import pydilithium as dl
from pydilithium import lab, reference
from pydilithium.lab import _cases
from pydilithium.reference import encoding, ring, rounding

WITH_CT0 = "ML-DSA-44", "Dilithium2", "Dilithium2-AES"


def first_accepted(params, case, **slack):
    """The index and the attempt that a signer takes whose bounds are higher by `slack`."""
    pk, sk = reference.keygen(params, case.seed)
    parts, gamma2 = encoding.sk_decode(params, sk), params.gamma2
    formatted = reference.format_message(params, case.message)
    mu = reference.message_representative(params, pk, formatted)
    for index, attempt in enumerate(reference.attempts(params, sk, mu)):
        cs1, cs2, ct0 = (ring.scale(attempt.c, s) for s in (parts.s1, parts.s2, parts.t0))
        r = list(map(ring.subtract, attempt.w, cs2))
        pairs = [pair for polys in zip(r, ct0, strict=True) for pair in zip(*polys, strict=True)]
        high, low = rounding.high_bits, rounding.low_bits
        excess = {
            "z": ring.norm(*map(ring.add, attempt.y, cs1)) - (params.gamma1 - params.beta),
            "r0": max(abs(low(x, gamma2)) for x, _ in pairs) - (gamma2 - params.beta),
            "ct0": ring.norm(*ct0) - gamma2,
            "hint": sum(high(x, gamma2) != high(x + y, gamma2) for x, y in pairs)
            - params.omega
            - 1,
        }
        if all(by < slack.get(check, 0) for check, by in excess.items()):
            return index, attempt
    raise AssertionError("no attempt was accepted")


@pytest.mark.parametrize("name", [*WITH_CT0, "ML-DSA-65", "ML-DSA-87", "Dilithium5"])
def test_each_case_catches_a_lenient_signer(name):
    params, cases = dl.ParameterSet(name), lab.rejection_cases(name)
    assert list(cases) == ["z", "r0", *["ct0"] * (name in WITH_CT0), "hint"]
    for check, case in cases.items():
        key = dl.PrivateKey.from_seed(name, case.seed)
        assert key.sign(case.message, deterministic=True) == case.signature
        slack = {check: params.gamma2 if check == "ct0" else 1}
        index, attempt = first_accepted(params, case, **slack)
        assert index == case.attempt
        assert not case.signature.startswith(attempt.c_tilde)
        assert case.seed.hex() in repr(cases)


def test_the_model_has_the_last_word(monkeypatch):
    search = _cases.search
    monkeypatch.setattr(_cases, "search", lambda params, _, *start: search(params, "r0", *start))
    with pytest.raises(dl.Error, match="the C loop and the model disagree on the z case"):
        lab.rejection_cases("ML-DSA-65")


def test_custom_parameters_have_no_cases():
    with pytest.raises(TypeError, match="custom parameters have no keys"):
        lab.rejection_cases(lab.ROUND_2[0])
