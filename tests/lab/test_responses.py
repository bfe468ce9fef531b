"""Responses are the real ones, and the test of their independence is calibrated."""

import numpy as np
import pytest
from scipy import stats

import pydilithium as dl
from pydilithium import lab, reference
from pydilithium.lab._observe import throwaway_key
from pydilithium.reference import encoding, ring

like = lab.CustomParameters.like
TOY = like("ML-DSA-44", k=1, l=1, tau=8, gamma1=4096)


@pytest.mark.parametrize("name", reference.PARAMETER_SETS)
def test_a_real_response_is_the_models_mask_plus_its_product(name):
    params, number = dl.ParameterSet(name), 257
    responses, message = lab.responses(params, 258, seed=3), number.to_bytes(8, "little")
    assert responses.z.shape == responses.cs1.shape == (258, params.l, 256)
    assert not responses.simulated

    key = throwaway_key(params, 3, 1)
    sk, formatted = key.to_expanded_bytes(), reference.format_message(params, message)
    mu = reference.message_representative(params, key.public_key().to_bytes(), formatted)
    attempts = reference.attempts(params, sk, mu)
    for _ in range(lab.sample(params, 258, seed=3).attempts[number]):
        accepted = next(attempts)
    cs1 = ring.scale(accepted.c, encoding.sk_decode(params, sk).s1)
    assert (responses.cs1[number] % params.q).tolist() == cs1
    assert (responses.z[number] - responses.cs1[number]).tolist() == accepted.y

    decoded = lab.decode_signature(name, bytearray(key.sign(message, deterministic=True)))
    assert (decoded.c_tilde, decoded.c.tolist()) == (accepted.c_tilde, accepted.c)
    assert np.array_equal(decoded.z, responses.z[number])


@pytest.mark.parametrize(("params", "run"), [("ML-DSA-65", lab.sample), (TOY, lab.simulate)])
def test_they_are_the_accepted_attempts_of_a_sample(params, run):
    sample, responses = run(params, 300, seed=1), lab.responses(params, 300, seed=1)
    assert np.array_equal(abs(responses.z).max(axis=(1, 2)), sample.z.norm[sample.accepted])


def test_a_decoded_hint_has_the_traced_weight(params):
    trace = lab.trace(params, b"message")
    hint = lab.decode_signature(params, trace.signature).hint
    assert (hint.shape, hint.sum()) == ((params.k, 256), trace.sample.hint.norm[-1])
    with pytest.raises(ValueError, match=f"have {params.signature_size} bytes, not 3"):
        lab.decode_signature(params, b"abc")
    with pytest.raises(ValueError, match="hint is malformed"):
        lab.decode_signature(params, trace.signature[:-1] + b"\xff")


def test_without_rejection_every_attempt_is_kept():
    sample, responses = lab.simulate(TOY, 50), lab.responses(TOY, 100, rejection=False)
    assert np.array_equal(abs(responses.z).max(axis=(1, 2)), sample.z.norm[:100])
    assert abs(responses.z).max() >= sample.z.bound
    assert len(lab.responses(like(TOY, gamma1=20), 3, rejection=False)) == 3


@pytest.mark.parametrize(
    ("params", "signatures"),
    [(TOY, 1), (TOY, 100), (like(TOY, l=2, eta=9, gamma1=2**15), 30), ("ML-DSA-44", 20)],
    ids=str,
)
def test_p_values_are_uniform_with_rejection(params, signatures):
    runs = (lab.responses(params, signatures, seed=seed) for seed in range(400))
    assert stats.kstest([run.dependence().p_value for run in runs], "uniform").pvalue > 0.001


@pytest.mark.parametrize(
    ("params", "rejection"),
    [
        (TOY, False),
        (like("ML-DSA-44"), False),
        (like(TOY, beta=1), True),
        (like(TOY, beta=0), True),
    ],
    ids=str,
)
def test_p_values_are_tiny_without_it_or_with_too_small_a_beta(params, rejection):
    dependence = lab.responses(params, 3000, rejection=rejection).dependence()
    assert dependence.lean > 0
    assert dependence.p_value < 1e-9


def test_a_title_says_where_the_responses_came_from():
    for params, rejection, title in [
        (like("ML-DSA-44"), False, "ML-DSA-44, simulated, without rejection: "),
        (like("ML-DSA-44"), True, "ML-DSA-44, simulated, with rejection: "),
        ("ML-DSA-44", True, "ML-DSA-44, with rejection: "),
    ]:
        responses = lab.responses(params, 1, rejection=rejection)
        assert repr(responses).startswith(title)
        assert repr(responses.dependence()).startswith(title)


def test_the_statistic_is_as_documented():
    responses = lab.responses(TOY, 500)
    dependence = responses.dependence()
    leans = (np.sign(responses.z) * responses.cs1)[abs(responses.z) >= dependence.edge]
    assert (dependence.coefficients, dependence.lean) == (len(leans), leans.mean())
    assert dependence.p_value == pytest.approx(
        2 * stats.norm.sf(abs(leans.sum()) / np.hypot.reduce(leans))
    )
    assert f"{dependence.p_value:.3g}" in repr(dependence)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rejection": False}, ValueError, "a real key never signs without rejection"),
        ({"rejection": "no"}, TypeError, "rejection must be True or False"),
        ({"params": dl.PrivateKey.generate()}, TypeError, "not PrivateKey"),
        ({"params": like(TOY, gamma1=20)}, ValueError, "the z check passes with probability"),
        ({"signatures": 0}, ValueError, "signatures must be at least 1"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        lab.responses(**{"params": "ML-DSA-44", "signatures": 1, **arguments})
