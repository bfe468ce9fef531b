"""Traces and replays hold what the model computes, and keep a real key's values out of sight."""

import io
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import pydilithium as dl
from pydilithium import lab, reference
from pydilithium.lab import _observe
from pydilithium.reference import encoding, ring, rounding

NAMES = "y", "w", "c", "z", "r0", "ct0", "hint"


def model_values(params, sk, mu, count):
    """Straight from the standard's definitions."""
    parts, gamma2 = encoding.sk_decode(params, sk), params.gamma2
    centred = np.vectorize(ring.centred)
    for attempt in islice(reference.attempts(params, sk, mu), count):
        cs1, cs2, ct0 = (np.array(ring.scale(attempt.c, s)) for s in (parts.s1, parts.s2, parts.t0))
        r = attempt.w - cs2
        yield {
            "y": centred(attempt.y),
            "w": attempt.w,
            "c": attempt.c,
            "z": centred(attempt.y + cs1),
            "r0": np.vectorize(rounding.low_bits)(r, gamma2),
            "ct0": centred(ct0),
            "hint": np.vectorize(rounding.make_hint)(-ct0, r + ct0, gamma2),
        }


def assert_values_have_the_norms(trace):
    for name in "z", "r0", "ct0":
        norms = abs(getattr(trace.values, name)).max(axis=(1, 2))
        assert norms.tolist() == trace.sample.check(name).norm.tolist()
    assert trace.values.hint.sum(axis=(1, 2)).tolist() == trace.sample.hint.norm.tolist()


@pytest.mark.parametrize("name", ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87", "Dilithium3-AES"])
def test_every_value_is_the_standards_on_every_backend(name):
    params, sample = dl.ParameterSet(name), lab.sample(name, 100)
    # Long enough to outgrow the first log, and to meet an r0 that carries into the high bits.
    number = int(np.flatnonzero(sample.attempts > 10)[0])
    key, message = _observe.throwaway_key(params, 0, 0), number.to_bytes(8, "little")
    formatted = reference.format_message(params, message)
    mu = reference.message_representative(params, key.public_key().to_bytes(), formatted)
    rows = list(model_values(params, key.to_expanded_bytes(), mu, sample.attempts[number]))
    expected = {name: np.array([row[name] for row in rows]) for name in NAMES}
    low_bits = np.vectorize(rounding.low_bits)(expected["w"], params.gamma2)
    assert abs(low_bits - expected["r0"]).max() > params.gamma2

    for backend in dl.backends.available():
        with dl.backends.use(backend):
            values = sample.replay(number).values
        for name in NAMES:
            assert np.array_equal(getattr(values, name), expected[name]), name
            assert not getattr(values, name).flags.writeable


@pytest.mark.parametrize("run", [lab.sample, lab.simulate])
def test_any_signature_of_a_saved_sample_is_replayed(run):
    stream = io.BytesIO()
    run("ML-DSA-44", 600, seed=9).save(stream)
    sample = lab.load(stream)
    for index in 0, 255, 256, 599, -1, -600, sample.attempts.argmax():
        trace = sample.replay(index)
        assert trace.attempts == sample.attempts[index] == len(trace.values.c)
        own = sample.signature_index == index % 600
        assert trace.sample.z.norm.tolist() == sample.z.norm[own].tolist()
        assert_values_have_the_norms(trace)
        assert ("simulated" in repr(trace)) == sample.simulated == (trace.signature is None)
        if not sample.simulated:
            trace.public_key.verify(trace.signature, trace.message)


def test_a_simulated_replay_has_one_secret():
    toy = lab.CustomParameters.like("ML-DSA-44", k=1, l=1, tau=1, gamma1=256)
    sample = lab.simulate(toy, 20)
    values = sample.replay(sample.attempts.argmax()).values
    secrets = set()
    for c, cs1 in zip(values.c, values.z - values.y, strict=True):
        (power,) = np.flatnonzero(c)
        secrets.add(tuple(c[power] * np.append(cs1[0], -cs1[0])[power : power + 256]))
    assert len(values.c) > 1 == len(secrets)


def test_a_replay_that_cannot_be_made_says_why():
    sample = lab.sample("ML-DSA-44", 3)
    for index in 3, -4:
        with pytest.raises(IndexError, match=f"no signature {index} in a sample of 3"):
            sample.replay(index)
    with pytest.raises(TypeError, match="integer"):
        sample.replay(1.0)
    foreign = (
        replace(sample, seed=1),
        replace(sample, simulated=True),
        lab.trace("ML-DSA-44").sample,
    )
    for each in foreign:
        with pytest.raises(ValueError, match="does not give the recorded attempts of signature 0"):
            each.replay(0)


def test_a_trace_shows_each_attempt_of_a_valid_signature(params):
    trace = lab.trace(params, b"message", b"context", seed=2)
    trace.public_key.verify(trace.signature, b"message", b"context")
    rows = repr(trace).splitlines()[2:]
    assert [row.split()[-1] for row in rows] == ["restart"] * (trace.attempts - 1) + ["accepted"]
    assert ["fails at" in row for row in rows] == (~trace.sample.accepted).tolist()
    assert trace._repr_html_().count("<tr>") == trace.attempts + 1
    assert "secret" not in repr(trace)


def test_a_trace_with_ones_own_key_warns(key):
    with pytest.warns(UserWarning, match="as secret as the key") as caught:
        trace = lab.trace(key, b"message")
    assert caught[0].filename == __file__
    assert trace.signature == key.sign(b"message", deterministic=True)
    assert "as secret as the key" in trace._repr_html_()
    assert_values_have_the_norms(trace)
    for text in repr(trace.values), str(trace.values), trace.values._repr_html_():
        assert "as secret as the key" in text
    with pytest.warns(UserWarning, match="as secret as the key"):
        other = lab.trace(key, b"other")
    # Two signatures show alike but for their number of attempts, so no value is shown.
    shown = [repr(t.values).replace(f"({t.attempts}, ", "(").split() for t in (trace, other)]
    assert shown[0] == shown[1]
