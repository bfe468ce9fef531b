"""Sizes of custom parameters, signatures that really have them, and sweeps."""

import inspect
import itertools

import numpy as np
import pytest

import pydilithium as dl
from pydilithium import lab, reference
from pydilithium.reference import check_orders, early_evaluation, encoding, offline, sampling

like = lab.CustomParameters.like
SMALL = like("ML-DSA-44", k=2, l=1)
CUSTOM = [
    lab.ROUND_2[0],
    like(SMALL, name="ML-DSA-44"),
    like(SMALL, eta=3, tau=100, gamma1=100_000, omega=200),
    like(SMALL, eta=1, d=1, collision_strength=8),
    like(SMALL, d=15, tau=2, gamma2=8380416 // 4),
    like(SMALL, d=22, tau=1, gamma2=8380416 // 4, k=1, omega=256, eta=9),
    like(SMALL, k=8, tau=20, d=15, omega=600, gamma2=8380416 // 44),
    like(SMALL, beta=0, gamma2=8184, d=8),
]
# A t0 of 22 bits does not pass its check.
SIGNING = [params for params in CUSTOM if params.d < 22]


def sizes(params):
    return params.public_key_size, params.signature_size


@pytest.mark.parametrize("name", reference.PARAMETER_SETS)
def test_a_copy_of_a_standard_set_has_its_sizes_and_keys(name):
    params = dl.ParameterSet(name)
    assert sizes(like(name)) == sizes(like(like(name, tau=40))) == sizes(params)
    assert reference.params.resolve(like(name)) is reference.PARAMETER_SETS[name]


def test_the_custom_path_of_the_model_is_ml_dsa(params):
    renamed, key = like(params, name="mine"), dl.PrivateKey.from_seed(params, bytes(32))
    _, sk = reference.keygen(renamed, bytes(32))
    assert reference.sign(renamed, sk, b"m") == key.sign(b"m", deterministic=True)


def test_round_2_has_its_published_key_sizes():
    assert [params.public_key_size for params in lab.ROUND_2] == [896, 1184, 1472, 1760]


@pytest.mark.parametrize("params", CUSTOM, ids=str)
def test_the_model_makes_keys_of_the_stated_size(params):
    pk, sk = reference.keygen(params, bytes(32))
    assert len(pk) == params.public_key_size
    parts = encoding.sk_decode(params, sk)
    assert np.ptp(parts.s1 + parts.s2) == 2 * params.eta


@pytest.mark.parametrize("params", SIGNING, ids=str)
def test_the_model_signs_and_verifies(params):
    pk, sk = reference.keygen(params, bytes(32))
    for message in b"a", b"b", b"c":
        signature = reference.sign(params, sk, message)
        assert len(signature) == params.signature_size
        assert reference.verify(params, pk, signature, message)
    assert not reference.verify(params, pk, signature, b"d")
    assert np.count_nonzero(lab.decode_signature(params, signature).c) == params.tau


def test_a_hint_may_have_over_255_ones():
    params, hint = like(SMALL, omega=400), [[1] * 256, [0, 1] * 128]
    assert encoding.hint_bit_unpack(params, encoding.hint_bit_pack(params, hint)) == hint


@pytest.mark.parametrize(
    ("gamma1", "symmetric", "high"), [(3, False, 3), (4, True, 3), (4, False, 4)]
)
def test_a_mask_fills_its_range(gamma1, symmetric, high):
    params = like(SMALL, gamma1=gamma1, symmetric_mask=symmetric, beta=0)
    assert set(sampling.expand_mask(params, bytes(64), 0)[0]) == set(range(1 - gamma1, high + 1))


def test_every_function_of_the_model_takes_every_kind_of_set():
    model = reference.PARAMETER_SETS["ML-DSA-44"]
    pk, sk = reference.keygen(model, bytes(32))
    attempt = next(reference.attempts(model, sk, bytes(64)))
    hint, nonces = [[0] * 256] * 4, dict.fromkeys(["kappa", "nonce"], 0)
    known = vars(attempt) | nonces | {"pk": pk, "sk": sk, "h": hint, "w1": hint, "step": "block"}
    known |= {"z": attempt.y, "r0": hint, "rho": bytes(64), "rnd": bytes(32), "mu": bytes(64)}
    known |= {"parts": encoding.sk_decode(model, sk), "signature": reference.sign(model, sk, b"")}
    known |= {"commitments": [(attempt.y, attempt.w)]}
    functions = {
        function
        for module in (encoding, sampling, offline, check_orders, early_evaluation)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if name[0] != "_" and "params" in inspect.signature(function).parameters
    }
    assert len(functions) > 15
    for function in functions - {sampling.stream_for}:
        given = known | {"y": bytes(84)} if function is encoding.hint_bit_unpack else known
        arguments = {n: given[n] for n in inspect.signature(function).parameters if n in given}
        expected = function(model, **arguments)
        for params in "ml-dsa-44", dl.ML_DSA_44, like("ML-DSA-44"):
            assert function(params, **arguments) == expected


def test_a_sweep_has_a_row_for_each_combination():
    table = lab.sweep("ML-DSA-44", gamma1=(2**n for n in (6, 17, 18)), d=np.array([13, 22]), k=4)
    assert [tuple(row.values.values()) for row in table] == list(
        itertools.product([2**6, 2**17, 2**18], [13, 22], [4])
    )
    standard = table[2]
    assert (standard.problem, *sizes(standard)) == (None, 1312, 2420)
    assert standard.attempts == lab.theory("ML-DSA-44").expected_attempts
    assert standard.work == lab.work("ML-DSA-44").per_signature
    estimate = lab.security("ML-DSA-44")
    assert (standard.key_recovery, standard.bits) == (
        estimate.key_recovery.classical,
        estimate.bits,
    )
    assert table[4].strong_forgery < standard.strong_forgery < standard.forgery
    assert table[4].signature_size == 2420 + 128
    assert (table[0].params, table[0].attempts) == (None, None)
    assert "beta = 78 must be below gamma1 = 64" in table[0].problem
    assert table[3].problem == "the ct0 check never passes"

    for text in repr(table), table._repr_html_():
        assert "one model, and no basis for deploying a set" in text
        assert table[0].problem in text
    frame = table.to_dataframe()
    assert frame["signature_size"].dropna().tolist() == [2420, 2548]
    assert frame["bits"].dropna().tolist() == [standard.bits, table[4].bits]
    assert frame["problem"].notna().sum() == 4


def test_a_long_sweep_says_that_it_is_shown_in_part():
    table = lab.sweep(SMALL, omega=range(-100, 0))
    assert "first 60 rows of 100" in repr(table)
    assert len(table.to_dataframe()) == 100


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ({"gamma": [1]}, TypeError, "'gamma' cannot be swept; choose from k, l"),
        ({"tau": [39.5]}, TypeError, "tau must be an integer"),
        ({"tau": []}, ValueError, "tau has no values"),
        ({"tau": itertools.count()}, ValueError, "at most 100,000 combinations"),
        ({"tau": range(1000), "eta": range(1000)}, ValueError, "at most 100,000 combinations"),
    ],
)
def test_a_bad_grid_is_named(values, error, message):
    with pytest.raises(error, match=message):
        lab.sweep("ML-DSA-44", **values)
