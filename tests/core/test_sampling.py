import random

from hypothesis import strategies as st

from pydilithium.reference import sampling
from pydilithium.reference.params import Q

from harness.calls import LEVELS, blob, call
from harness.strategies import byte_strings, generators, levels, parameter_sets

SKIP_RATES = st.sampled_from([0, 0.004, 0.1, 0.6, 1])
FILLED = st.one_of(st.just(0), st.integers(0, 256), st.integers(220, 256))


def uniform_bytes(generator, count, skip_rate):
    def candidate():
        if generator.random() < skip_rate:
            return generator.choice([Q, Q + 1, 2**23 - 1])
        return generator.choice([Q - 1, 0, generator.randrange(Q), generator.randrange(Q)])

    with_top_bit = (candidate() + generator.choice([0, 2**23]) for _ in range(count))
    return b"".join(x.to_bytes(3, "little") for x in with_top_bit)


def bounded_bytes(generator, count, skip_rate):
    nibbles = (
        15 if generator.random() < skip_rate else generator.randrange(16) for _ in range(2 * count)
    )
    return bytes(low + 16 * high for low, high in zip(nibbles, nibbles, strict=True))


def kernel_case(name, params, filled, data, model):
    before = list(range(1000, 1256))
    reply = yield call(name, params, before, filled, blob(data))
    assert reply.ints() == (before[:filled] + model)[:256]


def test_uniform_kernel(target):
    def case(generator, filled, count, skip_rate):
        data = uniform_bytes(generator, count, skip_rate)
        return kernel_case("uniform", LEVELS[0], filled, data, sampling.rej_ntt_poly(iter(data)))

    counts = st.one_of(st.just(280), st.integers(0, 300))
    target.check(case, st.tuples(generators, FILLED, counts, SKIP_RATES), share=4)


def test_uniform_kernel_skips_at_each_position(target):
    def case(position):
        data = b"".join((Q if n == position else n).to_bytes(3, "little") for n in range(280))
        return kernel_case("uniform", LEVELS[0], 0, data, [n for n in range(280) if n != position])

    target.run_cases(map(case, range(257)))


def test_bounded_kernel(target):
    def case(params, generator, filled, words, skip_rate):
        data = bounded_bytes(generator, 8 * words, skip_rate)
        model = sampling.rej_bounded_poly(iter(data), params.eta)
        return kernel_case("bounded", params, filled, data, model)

    target.check(
        case, st.tuples(levels, generators, FILLED, st.integers(0, 40), SKIP_RATES), share=4
    )


def test_bounded_kernel_on_every_pattern_of_skips(target):
    def case(params, masks):
        nibbles = iter([bit if mask >> bit & 1 else 15 for mask in masks for bit in range(8)])
        data = bytes(low + 16 * high for low, high in zip(nibbles, nibbles, strict=True))
        model = sampling.rej_bounded_poly(iter(data), params.eta)
        return kernel_case("bounded", params, 0, data, model)

    target.run_cases(case(p, range(m, m + 32)) for p in LEVELS[:2] for m in range(0, 256, 32))


def test_samplers_from_seeds(target):
    def case(params, seed, nonce):
        def stream(bits, size):
            return sampling.stream_for(params, bits, seed[:size], nonce)

        reply = yield call("sample_uniform", params, seed, nonce, blob(b""))
        assert reply.poly() == sampling.rej_ntt_poly(stream(128, 32))
        reply = yield call("sample_secret", params, seed, nonce, blob(b""))
        assert reply.poly() == sampling.rej_bounded_poly(stream(256, 64), params.eta)
        reply = yield call("sample_mask", params, seed, nonce)
        assert reply.poly() == sampling.expand_mask(params, seed, nonce)[0]
        c_tilde = seed[: params.c_tilde_size]
        reply = yield call("sample_in_ball", params, c_tilde, blob(b""))
        assert reply.poly() == sampling.challenge(params, c_tilde)

    target.check(case, st.tuples(parameter_sets, byte_strings(64, 64), st.integers(0, 65528)))


def test_samplers_refill_as_often_as_needed(target):
    def case(params, generator, skip_rate):
        data = uniform_bytes(generator, 56 * 80, skip_rate)
        reply = yield call("sample_uniform", params, bytes(64), 0, blob(data))
        assert reply.poly() == sampling.rej_ntt_poly(iter(data))

        data = bounded_bytes(generator, 136 * 30, skip_rate)
        reply = yield call("sample_secret", params, bytes(64), 0, blob(data))
        assert reply.poly() == sampling.rej_bounded_poly(iter(data), params.eta)

        picks = (255 if generator.random() < skip_rate else generator.randrange(256) for _ in data)
        data = generator.randbytes(8) + bytes(picks)
        reply = yield call("sample_in_ball", params, bytes(params.c_tilde_size), blob(data))
        assert reply.poly() == sampling.sample_in_ball(iter(data), params.tau)

    target.run_cases(case(p, random.Random(p.k), rate) for p in LEVELS for rate in (0.2, 0.7, 0.9))


def test_ball_when_picks_collide(target):
    def case(params, picks):
        data = (b"\xa5" * 8 + bytes(picks)).ljust(136, b"\0")
        reply = yield call("sample_in_ball", params, bytes(params.c_tilde_size), blob(data))
        assert reply.poly() == sampling.sample_in_ball(iter(data), params.tau)

    target.run_cases(
        case(p, picks)
        for p in LEVELS
        for picks in (
            [0] * 60,
            range(256 - p.tau, 256),
            range(255 - p.tau, 256),
            [256 - p.tau] * 60,
        )
    )
