"""Hypothesis strategies. A polynomial comes from a drawn seed, with edge values mixed in."""

import random

from hypothesis import strategies as st

from pydilithium import reference

from .calls import LEVELS

levels = st.sampled_from(LEVELS)
parameter_sets = st.sampled_from(list(reference.PARAMETER_SETS.values()))
generators = st.integers(0, 2**32).map(random.Random)


def draw_poly(generator, low, high, edges=()):
    special = [x for x in (low, high, low + 1, high - 1, 0, 1, -1, *edges) if low <= x <= high]
    share = generator.choice([0, 0, 0.05, 0.5, 1])
    return [
        generator.choice(special) if generator.random() < share else generator.randint(low, high)
        for _ in range(256)
    ]


def draw_challenge(generator, tau):
    c = [0] * 256
    for power in generator.sample(range(256), tau):
        c[power] = generator.choice([-1, 1])
    return c


def byte_strings(low, high):
    return st.builds(lambda g, size: g.randbytes(size), generators, st.integers(low, high))
