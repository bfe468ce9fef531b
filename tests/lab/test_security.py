"""Core-SVP estimates against the figures of the scheme's authors, and at the edges of the model."""

import math
from itertools import pairwise

import pytest

from pydilithium import lab

like = lab.CustomParameters.like


def attacks(params):
    estimate = lab.security(params)
    return estimate.key_recovery, estimate.forgery, estimate.strong_forgery


# From the scripts of pq-crystals/security-estimates, at f4ebcc3.
@pytest.mark.parametrize(
    ("params", "bits", "block_sizes"),
    [
        ("ML-DSA-44", [123.7, 123.7, 122.0], [423, 423, 417]),
        ("ML-DSA-65", [182.5, 186.6, 176.1], [624, 638, 602]),
        ("ML-DSA-87", [252.4, 265.9, 253.9], [863, 909, 868]),
        (like("ML-DSA-44", k=3, l=3), [83.9, 83.4, 82.2], [287, 285, 281]),
        (like("ML-DSA-44", gamma1=2**19, eta=4), [137.5, 115.5, 102.7], [470, 395, 351]),
    ],
    ids=str,
)
def test_the_authors_figures(params, bits, block_sizes):
    found = attacks(params)
    assert [attack.classical for attack in found] == pytest.approx(bits, abs=0.4)
    assert [attack.block_size for attack in found] == pytest.approx(block_sizes, abs=1)
    quantum = [0.265 * size for size in block_sizes]
    assert [attack.quantum for attack in found] == pytest.approx(quantum, abs=0.4)
    assert lab.security(params).bits == pytest.approx(min(bits), abs=0.4)


@pytest.mark.parametrize(
    ("attack", "field", "weaker_and_weaker"),
    [
        (0, "l", [16, 8, 4, 2, 1]),
        (0, "eta", [1024, 30, 2, 1]),
        (1, "k", [16, 8, 4, 2, 1]),
        (1, "d", [13, 14, 15, 16, 18]),
        (2, "gamma1", [2**18, 2**19, 2**20, 2_000_000, 2**21]),
    ],
)
def test_each_parameter_moves_its_attack(attack, field, weaker_and_weaker):
    sets = (like("ML-DSA-44", **{field: value}) for value in weaker_and_weaker)
    assert all(a.classical > b.classical for a, b in pairwise(attacks(p)[attack] for p in sets))


def test_a_bound_of_half_of_q_gives_no_security():
    estimate = lab.security(like("ML-DSA-44", gamma1=2**21))
    assert estimate.strong_forgery == lab.Attack(0, 0, 0)
    assert estimate.bits == 0


def test_a_small_challenge_limits_the_level():
    entropies = [int(lab.security(f"ML-DSA-{level}").challenge) for level in (44, 65, 87)]
    assert entropies == [192, 225, 257]  # FIPS 204, Table 1.
    assert lab.security(like("ML-DSA-44", tau=1)).bits == 9
    assert lab.security(like("ML-DSA-44", collision_strength=8)).bits == 16


@pytest.mark.parametrize(("k", "l"), [(1, 1), (1, 16), (16, 1), (16, 16)])
def test_the_extremes_are_finite(k, l):
    for changes in {"eta": 1024, "beta": 0, "d": 22}, {"beta": 0, "gamma1": 1, "gamma2": 1, "d": 1}:
        for attack in attacks(like("ML-DSA-44", k=k, l=l, **changes)):
            assert 0 <= attack.quantum <= attack.classical < math.inf


def test_it_says_that_it_is_one_model():
    estimate = lab.security("ML-DSA-44")
    for text in repr(estimate), estimate._repr_html_():
        assert "one model, and no basis for deploying a set" in text
        assert "122.0" in text
