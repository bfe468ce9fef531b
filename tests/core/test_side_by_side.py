"""The calls with which the benchmarks run several hashes or samplers at once."""

import hashlib

from pydilithium.reference import sampling

from harness.calls import LEVELS, blob, call

SEED = bytes(range(64))


def test_hashes(target):
    def case(is_256, count):
        inputs = [SEED[: 30 + n] for n in range(count)]
        shake, rate = (hashlib.shake_256, 136) if is_256 else (hashlib.shake_128, 168)
        reply = yield call("shake_each", LEVELS[0], is_256, count, list(map(blob, inputs)))
        assert reply.read() == b"".join(shake(each).digest(rate) for each in inputs)

    target.run_cases(case(is_256, count) for is_256 in (False, True) for count in (1, 8))


def test_samplers(target):
    params = LEVELS[1]

    def case(kind, expected):
        reply = yield call("sample_each", params, kind, SEED, len(expected))
        assert [reply.poly() for _ in expected] == expected

    s1, s2 = sampling.expand_s(params, SEED)
    vectors = (
        sampling.expand_a(params, SEED[:32])[0],
        s1 + s2,
        sampling.expand_mask(params, SEED, 0),
    )
    target.run_cases(case(*each) for each in enumerate(vectors))
