"""Offline signing in C against the model."""

import random

import pytest

from pydilithium import reference
from pydilithium.reference import offline

from harness import PROFILE, calls, methods
from harness.model import model_keys, remembered

MU = bytes(range(64))


@remembered
def outcomes(params):
    """The signatures from some values of rnd, and some values whose commitment is rejected."""
    (pk, sk), generator = model_keys(params), random.Random(0)
    signed, rejected = {}, []
    while len(signed) < 2 * PROFILE.repeats or len(rejected) < 3:
        rnd = generator.randbytes(32)
        if signature := offline.sign_mu(params, sk, MU, [offline.commit(params, sk, rnd)]):
            signed[rnd] = signature
        else:
            rejected.append(rnd)
    assert all(reference.verify_mu(params, pk, signature, MU) for signature in signed.values())
    return signed, rejected


@pytest.mark.parametrize("name", ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87", "Dilithium2"])
def test_the_first_accepted_commitment_signs_and_none_serves_twice(target, name):
    params = reference.PARAMETER_SETS[name]
    sk, (signed, rejected) = model_keys(params)[1], outcomes(params)
    first, second, *_ = signed

    def case(stock, packed):
        expected = next(filter(None, map(signed.get, stock)), None)
        reply = yield methods.offline_call(params, sk, MU, len(stock), stock, packed=packed)
        assert reply.read(len(signed[first])) == (expected or bytes(len(signed[first])))
        assert reply.ints() == [calls.OK if expected else calls.EXHAUSTED, calls.BAD_ARGUMENT]

    stocks = [[rnd] for rnd in signed]
    stocks += [rejected[:3], [*rejected[:3], second], [rejected[0], first, second, rejected[1]]]
    target.run_cases(case(stock, packed) for stock in stocks for packed in (False, True))
