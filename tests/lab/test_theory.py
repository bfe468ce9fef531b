"""Theory against published figures, and against seeded samples and simulations."""

import inspect
import math
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy import stats

import pydilithium as dl
from pydilithium import hazmat, lab
from pydilithium.lab import _simulation
from pydilithium.lab._orders import ORDERS

like = lab.CustomParameters.like


@cache
def big_sample(params):
    return lab.sample(params, 40_000, seed=1, progress=False)


def fit(counts, chances):
    """The p-value of a chi-squared test, with the rare cells pooled."""
    counts = np.pad(counts, (0, len(chances) - len(counts)))
    expected = chances / chances.sum() * counts.sum()
    common = expected >= 10
    pooled = [np.append(x[common], x[~common].sum()) for x in (counts, expected)]
    return stats.chisquare(*pooled).pvalue


@pytest.mark.parametrize(
    ("name", "p_z", "p_r0", "attempts"),
    [
        ("ML-DSA-44", 0.541471, 0.429801, 4.36),
        ("ML-DSA-65", 0.618891, 0.315712, 5.14),
        ("ML-DSA-87", 0.662382, 0.389636, 3.91),
    ],
)
def test_the_standard_sets(name, p_z, p_r0, attempts):
    theory = lab.theory(name)
    assert (theory.p_z, theory.p_r0) == pytest.approx((p_z, p_r0), abs=1e-6)
    assert round(theory.expected_attempts, 2) == attempts
    assert theory.p_ct0 == 1 if name != "ML-DSA-44" else 0 < 1 - theory.p_ct0 < 1e-7


def test_a_symmetric_mask_gives_the_z_column_of_zheng_et_als_table_1():
    names = "Dilithium2", "Dilithium3", "Dilithium5"
    column = [lab.theory(like(name, symmetric_mask=True)).p_z for name in names]
    assert column == pytest.approx([0.543591, 0.619647, 0.663515], abs=1e-6)


def test_round_2_gives_the_iterations_of_ravi_et_als_table_6():
    table = [[lab.theory(p).attempts_needed(r) for r in (0.9, 0.95, 0.99)] for p in lab.ROUND_2]
    assert table == [[9, 12, 18], [13, 16, 25], [15, 19, 29], [9, 12, 18]]


@pytest.mark.parametrize("rate", [0.01, 0.5, 0.99, 0.999999])
def test_attempts_needed_is_the_least_that_suffices(params, rate):
    theory = lab.theory(params)
    finished = theory.attempts_distribution(theory.attempts_needed(rate)).cumsum()
    assert finished[-2] < rate <= finished[-1]


@pytest.mark.parametrize("bits", [1, 64, 256, 1000])
def test_attempts_needed_reaches_failure_rates_that_a_success_rate_cannot(params, bits):
    theory = lab.theory(params)
    needed = theory.attempts_needed(failure=2**-bits)
    unfinished = theory.attempts_distribution(2 * needed + 200)[::-1].cumsum()[::-1]
    assert unfinished[needed + 1] <= 2**-bits < unfinished[needed]
    assert theory.stock_bytes(failure=2**-bits) == needed * theory.stock_bytes(0.01)

    # Where the hint cannot fail, all keys are alike and the distribution is geometric.
    alike = lab.theory(like(params, omega=256 * params.k, d=10))
    needed, rejected = alike.attempts_needed(failure=2**-bits), 1 - Fraction(alike.p_accept)
    assert rejected**needed <= Fraction(1, 2**bits) < rejected ** (needed - 1)


@pytest.mark.parametrize(
    "params",
    [
        like("ML-DSA-44", k=1, l=1, omega=8),
        like("ML-DSA-44", k=1, l=1, d=14, tau=55, omega=256),
    ],
    ids=["hint", "ct0"],
)
def test_the_tail_is_that_of_a_simulation_where_t0_decides(params):
    """With few signatures from each of many keys, so that the signatures are nearly independent."""
    records = np.concatenate([_simulation.simulate_with_key(params, 0, i, 5) for i in range(800)])
    attempts, theory = lab.Sample(params, 0, True, records).attempts, lab.theory(params)
    assert fit(np.bincount(attempts), theory.attempts_distribution(4000)) > 0.001
    assert 25 <= np.sum(attempts > theory.attempts_needed(0.99)) <= 58  # 40 are expected.


@pytest.mark.parametrize("change", [{"k": 1, "l": 1, "omega": 8}, {"omega": 55}], ids=str)
def test_the_far_tail_is_that_of_many_keys(change):
    """Each key's rate is worked out from its own products, which reaches further than signing."""
    params = like("ML-DSA-44", **change)
    theory, keys = lab.theory(params), 1000 // params.k
    ct0 = np.array(
        [next(_simulation.attempts(params, 0, i)).cs[:, -params.k :] for i in range(keys)]
    )
    hint_chances = np.maximum(abs(ct0) - params.beta - 0.5, 0) / (2 * (params.gamma2 - params.beta))
    weights = np.zeros((params.omega + 1, *ct0.shape[:2]), np.float32)
    weights[0] = 1
    for chance in np.moveaxis(hint_chances.reshape(*ct0.shape[:2], -1).astype(np.float32), 2, 0):
        weights -= chance.copy() * np.diff(weights, axis=0, prepend=np.float32(0))
    accepts = theory.p_z * theory.p_r0 * weights.sum(axis=0).mean(axis=1)

    assert theory.expected_attempts == pytest.approx(np.mean(1 / accepts), rel=0.03)
    unfinished = np.mean((1 - accepts) ** theory.attempts_needed(failure=1e-4))
    assert 0.6e-4 < unfinished < 1.5e-4


def test_attempts_needed_takes_one_rate():
    needed = lab.theory("ML-DSA-44").attempts_needed
    with pytest.raises(ValueError, match=r"give failure=2\*\*-64"):
        needed(1 - 2**-64)
    with pytest.raises(ValueError, match="failure must lie strictly between"):
        needed(failure=0)
    for arguments in {}, {"success_rate": 0.9, "failure": 0.1}:
        with pytest.raises(TypeError, match="either success_rate or failure"):
            needed(**arguments)


@pytest.mark.parametrize("packed", [False, True])
def test_stock_bytes_are_those_of_a_real_stock(key, packed):
    theory = lab.theory(key.params)
    signer = hazmat.OfflineSigner(key, theory.attempts_needed(0.99), packed=packed)
    assert 0 <= signer.nbytes - theory.stock_bytes(0.99, packed=packed) <= 128 * signer.capacity


def test_the_real_loop_follows_theory(params):
    summary, theory = big_sample(params).summary(), lab.theory(params)
    assert all(estimate.agrees for estimate in summary.compare(0.999).values())
    assert fit(summary.attempt_counts, theory.attempts_distribution(200)) > 0.001
    weights = np.arange(len(summary.hint_weight_counts))
    measured = np.average(weights, weights=summary.hint_weight_counts)
    assert measured == pytest.approx(weights @ theory.hint_weights(), abs=0.2)


def test_each_bound_is_exact(params):
    """The sample has norms on both sides of each bound, so that an error of one would show."""
    sample = big_sample(params)
    for check, limit in [
        (sample.z, params.gamma1 - params.beta),
        (sample.r0, params.gamma2 - params.beta),
        (sample.hint, params.omega + 1),
    ]:
        assert check.norm[check.passed].max() == limit - 1
        assert check.norm[~check.passed].min() == limit


@pytest.mark.parametrize(
    ("change", "name"), [({"beta": 80}, "z"), ({"beta": 80}, "r0"), ({"omega": 79}, "hint")]
)
def test_a_comparison_notices_a_wrong_bound(change, name):
    mislabelled = replace(big_sample(dl.ML_DSA_44).summary(), params=like("ML-DSA-44", **change))
    assert not mislabelled.compare(0.999)[name].agrees
    assert "NO" in repr(mislabelled)


def test_intervals_cover_as_often_as_they_claim():
    comparisons = [lab.sample("ML-DSA-44", 100, seed=seed).compare(0.8) for seed in range(200)]
    for name in "z", "r0", "attempts":
        assert 140 <= sum(comparison[name].agrees for comparison in comparisons) <= 178


def test_an_interval_widens_when_keys_differ():
    """Every key has its own t0, which the hint check feels."""
    summary = big_sample(dl.ML_DSA_44).summary()
    independent = replace(summary, _key_moments=0 * summary._key_moments)
    wide, narrow = (s.compare()["hint"] for s in (summary, independent))
    assert 1.1 < (wide.high - wide.low) / (narrow.high - narrow.low) < 2


@pytest.mark.parametrize(
    "params",
    [
        lab.ROUND_2[0],
        lab.ROUND_2[2],
        like("ML-DSA-44", omega=62),
        like("ML-DSA-44", k=1, l=1, d=14, omega=256),  # c·t0 fails often.
        like("ML-DSA-44", k=1, l=1, eta=40, beta=100, gamma1=2**15),  # c·s often passes beta.
        like("ML-DSA-44", k=1, l=1, eta=1, tau=1, gamma1=1024, gamma2=1024, d=5),  # Ones count.
        like("ML-DSA-44", k=1, l=1, eta=1, tau=1, gamma1=1024, symmetric_mask=True),
    ],
    ids=str,
)
def test_a_simulation_follows_theory(params):
    comparison = lab.simulate(params, 2048, seed=1, summary=True, progress=False).compare(0.999)
    assert all(estimate.agrees for estimate in comparison.values()), comparison


@pytest.mark.parametrize("early_exit", ["never", "check", "polynomial", 64, 1])
def test_replayed_work_follows_theory(early_exit):
    sample, costs = big_sample(dl.ML_DSA_44), {"ct0": 3, "hint": 0.5}
    for order in ORDERS:
        options = {"early_exit": early_exit, "costs": costs, "confidence": 0.9999}
        expected, replayed = (lab.work(s, order, **options) for s in (sample.params, sample))
        assert replayed.interval[0] <= expected.per_attempt <= replayed.interval[1]
        assert replayed.per_signature == pytest.approx(expected.per_signature, rel=0.02)


def test_work_by_hand(params):
    theory, k, l = lab.theory(params), params.k, params.l
    assert lab.work(params, early_exit="never").per_attempt == l + 2 * k
    z_first = lab.work(params, ["z"], early_exit="check")
    assert z_first.order == ("z", "r0", "ct0", "hint")
    assert z_first.per_attempt == pytest.approx(l + theory.p_z * k * (1 + theory.p_r0))
    rows = sum(theory.p_r0 ** (i / k) for i in range(k))
    assert lab.work(params).polynomials["r0"] == pytest.approx(rows)


def test_the_best_order_follows_rates_and_costs(params):
    assert lab.best_order(params).order == ("r0", "z", "ct0", "hint")
    assert lab.best_order(big_sample(params)).order == ("r0", "z", "ct0", "hint")
    assert lab.best_order(params, costs={"r0": 5}).order[0] == "z"
    assert lab.best_order(like(params, gamma1=2**15)).order[0] == "z"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"order": "z"}, TypeError, "sequence such as"),
        ({"order": ["z", "z"]}, ValueError, "twice"),
        ({"order": ["y"]}, ValueError, "unknown check 'y'"),
        ({"order": ["r0", "hint"]}, ValueError, "hint must come after r0 and ct0"),
        ({"early_exit": "soon"}, ValueError, "early_exit must be"),
        ({"early_exit": 100}, ValueError, "must divide 256"),
        ({"costs": {"z": -1}}, ValueError, "cost of z"),
        ({"costs": {"z": math.nan}}, ValueError, "cost of z"),
        ({"costs": [1]}, TypeError, "costs must map"),
        ({"confidence": 99}, ValueError, "between 0 and 1"),
    ],
)
def test_a_bad_order_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        lab.work("ML-DSA-44", **arguments)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"k": 0}, "k must be from 1 to 16"),
        ({"l": 17}, "l must be from 1 to 16"),
        ({"eta": 0}, "eta must be from 1"),
        ({"tau": 257}, "tau must be from 1 to 256"),
        ({"beta": -1}, "beta must be at least 0"),
        ({"beta": 95232}, "must be below gamma2"),
        ({"gamma1": 78}, "must be below gamma1"),
        ({"gamma1": 2**22}, "gamma1 must be from 1 to 4190208"),
        ({"gamma2": 95000}, "must divide q - 1"),
        ({"omega": 1025}, "omega must be from 0 to 1024"),
        ({"d": 23}, "d must be from 1 to 22"),
    ],
)
def test_impossible_parameters_name_the_constraint(change, message):
    with pytest.raises(ValueError, match=message):
        like("ML-DSA-44", **change)


def test_like_keeps_beta_in_step():
    assert like("ML-DSA-44", tau=50).beta == 100
    assert like("ML-DSA-44", tau=50, beta=60).beta == 60
    assert like(lab.ROUND_2[0], tau=50).beta == 375
    assert like(lab.ROUND_2[0]) == lab.ROUND_2[0]
    assert like("ML-DSA-44", gamma1=70, tau=1).beta == 2


def test_hopeless_parameters_have_a_theory_and_no_simulation():
    hopeless = like("ML-DSA-44", d=22)
    assert lab.theory(hopeless).expected_attempts == math.inf
    assert "inf" in repr(lab.theory(hopeless))
    with pytest.raises(ValueError, match="no attempt is ever accepted"):
        lab.theory(hopeless).attempts_needed(0.9)
    with pytest.raises(ValueError, match="the hint check passes with probability"):
        lab.simulate(like("ML-DSA-44", omega=20), 1)


def test_custom_parameters_never_make_a_key():
    for make in dl.PrivateKey.generate, lab.trace:
        with pytest.raises(TypeError):
            make(like("ML-DSA-44"))


def test_custom_parameters_show_their_source():
    assert "class CustomParameters" in inspect.getsource(lab.CustomParameters)
