"""The NumPy kernels against the reference model, on every backend."""

import numpy as np
import pytest

from pydilithium import reference
from pydilithium.lab import kernels
from pydilithium.reference import ring, rounding, sampling

Q = 8380417
ZERO = np.zeros(256, int)
CHALLENGE = (np.arange(256) < 39).astype(int)
FOR_SECRETS = ["pspm8", "ntt257", "ntt769"]
FOR_T0 = ["index", "index-nonnegative", "ntt", "pspm32", "pspm64", "ntt769x3329"]


def draw(low, high, seed=0):
    """Two polynomials that reach both limits."""
    values = np.random.default_rng(seed).integers(low, high + 1, (2, 256))
    values[0, :2] = low, high
    return values


def test_transforms(backend):
    a, b = draw(1 - Q, Q - 1), draw(0, Q - 1, seed=1)[0]
    assert kernels.ntt(a).tolist() == [ring.ntt(poly) for poly in a.tolist()]
    assert np.array_equal(kernels.inverse_ntt(kernels.ntt(a)), a % Q)
    assert np.array_equal(kernels.ntt(kernels.inverse_ntt(a)), a % Q)
    assert kernels.multiply(b, a).tolist() == ring.scale(b.tolist(), a.tolist())


@pytest.mark.parametrize("algorithm", FOR_SECRETS + FOR_T0)
def test_challenge_products(backend, params, algorithm):
    c = kernels.sample_in_ball(params, bytes(params.collision_strength // 4))
    if algorithm == "ntt257" and params.eta == 4:
        with pytest.raises(ValueError, match="2 \\* beta < 257"):
            kernels.challenge_product(params, c, ZERO, algorithm)
        return
    for limit in [params.eta] + [4096] * (algorithm in FOR_T0):
        worst = limit * np.r_[c[0], -c[:0:-1]]  # Its product's first coefficient is tau * limit.
        a = np.vstack([draw(-limit, limit), worst, -worst, ZERO])
        expected = [list(map(ring.centred, p)) for p in ring.scale(c.tolist(), a.tolist())]
        assert kernels.challenge_product(params, c, a, algorithm).tolist() == expected


def test_reductions(backend):
    a, b = draw(1 - Q, Q - 1), draw(-(2**17), 2**17, seed=1)
    assert np.array_equal(kernels.tailored_reduce(a, b), a * b - (a * b >> 23) * Q)
    b = draw(-(2**31), 2**31 - 1)
    reduced = kernels.montgomery_reduce(a, b).astype(np.int64)
    assert not ((reduced * 2**32 - a * b) % Q).any()
    assert np.abs(reduced).max() < Q


def test_rounding(backend, params):
    w, gamma2 = draw(0, Q - 1), params.gamma2
    assert np.array_equal(kernels.power2round(w), np.vectorize(rounding.power2round)(w))
    w1, w0 = kernels.decompose(params, w)
    assert np.array_equal((w1, w0), np.vectorize(rounding.decompose)(w, gamma2))
    ct0 = draw(1 - gamma2, gamma2 - 1, seed=1)
    expected = np.vectorize(rounding.make_hint)(ct0, w, gamma2)
    assert np.array_equal(kernels.make_hint(params, w0, ct0, w1), expected)


@pytest.mark.parametrize("name", ["ML-DSA-44", "ML-DSA-65", "Dilithium2-AES"])
def test_samplers(backend, name):
    model, seed = reference.PARAMETER_SETS[name], bytes(range(64))
    entry = sampling.rej_ntt_poly(sampling.stream_for(model, 128, seed[:32], 256 * 2 + 1))
    assert kernels.sample_uniform(name, seed[:32], 2, 1).tolist() == entry
    assert kernels.sample_secret(name, seed, 1).tolist() == sampling.expand_s(model, seed)[0][1]
    assert kernels.sample_mask(name, seed, 7).tolist() == sampling.expand_mask(model, seed, 7)[0]
    c_tilde = seed[: model.c_tilde_size]
    assert kernels.sample_in_ball(name, c_tilde).tolist() == sampling.challenge(model, c_tilde)


def test_any_integer_array_will_do():
    a = draw(0, 100)
    expected = kernels.ntt(a)
    for same in a.tolist(), a.astype(np.uint8), a.astype(">u8"), np.asfortranarray(a):
        assert np.array_equal(kernels.ntt(same), expected)
    assert kernels.multiply(a[:, None], a).shape == (2, 2, 256)
    assert kernels.ntt(a[:0]).shape == (0, 256)


@pytest.mark.parametrize(
    ("kernel", "arguments", "error", "message"),
    [
        ("ntt", [ZERO / 1], TypeError, "a must have an integer dtype, not float64"),
        ("ntt", [ZERO[1:]], ValueError, "last axis of a must have length 256"),
        ("ntt", [5], ValueError, "last axis"),
        ("ntt", [ZERO + Q], ValueError, "holds 8380417"),
        ("inverse_ntt", [ZERO + 2**32], ValueError, "holds 4294967296"),
        ("multiply", [ZERO, ZERO - Q], ValueError, "b must lie"),
        ("multiply", [[ZERO] * 2, [ZERO] * 3], ValueError, "do not broadcast"),
        ("power2round", [ZERO - 1], ValueError, "t must lie from 0"),
        ("decompose", ["ML-DSA-44", ZERO + Q], ValueError, "w must lie"),
        ("make_hint", ["ML-DSA-65", ZERO, ZERO, ZERO + 16], ValueError, "w1 must lie from 0 to 15"),
        ("tailored_reduce", [ZERO + 2**20, ZERO + 2**20 + 1], ValueError, "must be at most"),
        ("montgomery_reduce", [ZERO + Q, ZERO - 2**31], ValueError, "must be at most"),
        ("challenge_product", ["ML-DSA-65", CHALLENGE, ZERO], ValueError, "exactly tau = 49"),
        ("challenge_product", ["ML-DSA-44", CHALLENGE, ZERO + 3, "pspm8"], ValueError, "-2 to 2"),
        ("challenge_product", ["ML-DSA-44", CHALLENGE, ZERO, "fft"], ValueError, "choose from"),
        ("sample_mask", ["ML-DSA-44", bytes(32), 0], ValueError, "seed must be 64 bytes"),
        ("sample_secret", ["ML-DSA-44", bytes(64), 2**16], ValueError, "nonce must be from"),
    ],
)
def test_bad_arguments_are_named(kernel, arguments, error, message):
    with pytest.raises(error, match=message):
        getattr(kernels, kernel)(*arguments)


def test_the_tailored_ntt_is_the_ntt(backend):
    a = np.random.default_rng(0).integers(-(2**17), 2**17, (3, 256), endpoint=True)
    assert (kernels.tailored_ntt(a) == kernels.ntt(a)).all()
    with pytest.raises(ValueError, match="must lie from -131072 to 131072"):
        kernels.tailored_ntt(a + 2**18)
