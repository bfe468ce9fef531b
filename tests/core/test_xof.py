import hashlib
import random
from itertools import islice

from hypothesis import strategies as st

from pydilithium.reference import xof

from harness.calls import LEVELS, blob, call
from harness.strategies import byte_strings, generators

ANY = LEVELS[0]
RATES = 168, 136


def test_permutation_alone_and_in_every_number_of_lanes(target):
    """One block of SHAKE128 is a permutation, of which hashlib shows all but the capacity.

    Squeezing a second block from the result then shows the rest.
    """
    width = target.one(call("keccak_width", ANY)).int()

    def case(lanes, generator):
        messages = [generator.randbytes(166) for _ in range(max(lanes, 1))]
        states = b"".join(message + b"\x1f\x80" + bytes(32) for message in messages)
        for start in (0, 168):
            states = (yield call("permute", ANY, lanes, states)).read()
            for lane, message in enumerate(messages):
                expected = hashlib.shake_128(message).digest(start + 168)[start:]
                assert states[200 * lane :][:168] == expected

    counts = range(width + 1 if width > 1 else 1)
    always = [(lanes, random.Random(lanes)) for lanes in counts]
    target.check(case, st.tuples(st.sampled_from(counts), generators), always)


def sponges_case(sponges, head, tail, pieces):
    request = [
        [is_256, priority, first, length, blob(a), blob(b)]
        for is_256, priority, first, length, a, b in sponges
    ]
    growing = [blob(head), blob(tail), len(pieces), pieces]
    reply = yield call("shake", ANY, len(sponges), request, growing)
    for is_256, _, _, length, a, b in sponges:
        shake = hashlib.shake_256 if is_256 else hashlib.shake_128
        assert reply.read(length) == shake(a + b).digest(length)
    assert reply.read() == hashlib.shake_256(head + tail).digest(32)


def test_scheduler_with_mixed_rates_lengths_and_priorities(target):
    def draw(generator, count):
        def length(most):
            near_edge = generator.choice(RATES) * generator.randint(1, 3) + generator.randint(-1, 1)
            return generator.choice([0, near_edge, generator.randint(0, most)])

        def sponge():
            inputs = generator.randbytes(length(70)), generator.randbytes(length(1500))
            shape = generator.randrange(2), generator.randrange(3), generator.randint(1, 680)
            return *shape, max(1, length(2048)), *inputs

        pieces = [length(400) for _ in range(generator.randrange(16))]
        tail = generator.randbytes(sum(pieces) + length(300))
        return [sponge() for _ in range(count)], generator.randbytes(length(64)), tail, pieces

    target.check(sponges_case, st.builds(draw, generators, st.integers(0, 24)), share=3)


def test_every_input_length_and_split_around_a_block(target):
    data = bytes(range(1, 200))
    sponges = [
        (is_256, 0, 1, 32, data[:split], data[split:total])
        for is_256 in (0, 1)
        for total in [*range(18), *range(RATES[is_256] - 9, RATES[is_256] + 10)]
        for split in {0, min(total, 3), total // 8 * 8, total}
    ]
    target.run_cases(
        sponges_case(sponges[i : i + 9], b"", b"", []) for i in range(0, len(sponges), 9)
    )


def test_aes_keystream(target):
    def case(key, nonce, first, blocks):
        reply = yield call("keystream", ANY, key, nonce, first, blocks)
        assert reply.read() == bytes(islice(xof.aes_stream(key, nonce, first), 16 * blocks))

    arguments = (
        byte_strings(32, 32),
        st.integers(0, 65535),
        st.integers(0, 2**30),
        st.integers(1, 20),
    )
    carries = [(bytes(32), 65535, 2**bits - 3, 9) for bits in (8, 16, 24)]
    target.check(case, st.tuples(*arguments), carries)
