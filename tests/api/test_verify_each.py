"""A verdict for each row: bad rows fail alone, and the order of the keys does not matter."""

import pickle
import random
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pydilithium as dl

from harness import toolchain

KEYS = [dl.PrivateKey.from_seed("ML-DSA-44", bytes([n]) * 32) for n in range(24)]
PUBLIC, RAW = KEYS[0].public_key(), KEYS[0].public_key().to_bytes()
SIGNATURES = [key.sign(b"m") for key in KEYS]
GOOD = SIGNATURES[0]


def unprepared(key):
    return dl.PublicKey.from_bytes(key.params, key.public_key().to_bytes())


def prepared(key):
    public = unprepared(key)
    public.prepare()
    return public


@pytest.mark.parametrize("form", [list, iter])
def test_a_bad_row_fails_alone(form):
    rows = [
        (None, GOOD, b"m"),
        (RAW, None, b"m"),
        (RAW, KEYS[0].sign(b""), None),
        (RAW[:-1], GOOD, b"m"),
        (RAW + b"\0", GOOD, b"m"),
        (b"", GOOD, b"m"),
        (RAW, b"", b"m"),
        (RAW, GOOD + b"\0", b"m"),
        (RAW, GOOD[:-1], b"m"),
        (RAW, b"\xff" * len(GOOD), b"m"),
        (RAW, GOOD, b"n"),
    ]
    table = [each for row in rows for each in (row, (RAW, GOOD, b"m"))]
    verdicts = dl.verify_each(*map(form, zip(*table, strict=True)), params="ml-dsa-44")
    assert list(verdicts) == [False, True] * len(rows)
    _, signatures, messages = map(form, zip(*table, strict=True))
    assert PUBLIC.verify_each(signatures, messages).failed == [2, 4, 12, 14, 16, 18, 20]


def test_a_key_that_cannot_be_used_fails_its_row():
    old, other = dl.PrivateKey.generate("Dilithium2"), dl.PrivateKey.generate("ML-DSA-65")
    keys, messages = [PUBLIC, old.public_key(), other.public_key(), None], [b"m"] * 4
    signatures = [GOOD, old.sign(b"m"), other.sign(b"m"), GOOD]
    assert dl.verify_each(keys, signatures, messages).failed == [3]
    assert dl.verify_each(keys, signatures, messages, params="ML-DSA-65").failed == [0, 1, 3]
    signatures[0] = KEYS[0].sign(b"m", b"context")
    assert dl.verify_each(keys, signatures, messages, b"context").failed == [1, 2, 3]


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(KEYS) - 1),
            st.sampled_from([unprepared, prepared, lambda key: key.public_key().to_bytes()]),
            st.sampled_from(["right", "right", "another's", "malformed"]),
        ),
        max_size=60,
    ),
    st.integers(1, 2),
)
def test_keys_in_any_order_and_form(backend, rows, threads):
    keys = [form(KEYS[n]) for n, form, _ in rows]
    signatures = [
        {"right": SIGNATURES[n], "another's": SIGNATURES[n - 1], "malformed": GOOD[::-1]}[kind]
        for n, _, kind in rows
    ]
    options = {"params": "ML-DSA-44", "threads": threads}
    verdicts = dl.verify_each(keys, signatures, [b"m"] * len(rows), **options)
    assert list(verdicts) == [kind == "right" for *_, kind in rows]


@pytest.mark.parametrize("name", ["ML-DSA-65", "ML-DSA-87", "Dilithium3", "Dilithium5-AES"])
def test_keys_that_appear_once_beside_keys_that_repeat(backend, name):
    keys = [dl.PrivateKey.generate(name) for _ in range(20)]
    signers = random.Random(0).sample(keys + keys[:2] * 70, 160)
    messages = [bytes(n) for n in range(160)]
    signatures = list(map(dl.PrivateKey.sign, signers, messages))
    bad = sorted({signers.index(keys[5]), signers.index(keys[0]), 159})
    for row in bad:
        messages[row] += b"!"
    raw = [key.public_key().to_bytes() for key in signers]
    assert dl.verify_each(raw, signatures, messages, params=name).failed == bad


def test_keys_that_differ_in_one_bit_share_no_expansion():
    twins = [RAW[:n] + bytes([RAW[n] ^ 1]) + RAW[n + 1 :] for n in (0, 20, 600, len(RAW) - 1)]
    keys = [key for twin in twins for key in (RAW, RAW, twin, RAW, twin, twin)]
    verdicts = dl.verify_each(keys, [GOOD] * len(keys), [b"m"] * len(keys), params="ML-DSA-44")
    assert list(verdicts) == [key == RAW for key in keys]


def test_bad_arguments():
    def each(keys, signatures=(GOOD, GOOD), messages=(b"m", b"m"), context=b"", **options):
        return lambda: dl.verify_each(keys, signatures, messages, context, **options)

    def many(keys, **options):
        return lambda: dl.verify_many(keys, [GOOD] * 2, [b"m"] * 2, **options)

    both = [PUBLIC] * 2
    for error, cause, use in [
        (TypeError, r"keys\[0\] .* with params=", each([RAW, RAW])),
        (TypeError, r"keys\[1\] .* with params=", each([PUBLIC, RAW])),
        (TypeError, r"keys\[1\] is text", each([RAW, RAW.hex()], params="ML-DSA-44")),
        (TypeError, r"keys\[1\] .* not PrivateKey", each(iter([PUBLIC, KEYS[0]]))),
        (TypeError, "keys must be a list", each(PUBLIC)),
        (TypeError, r"signatures\[1\] .* not int", each(both, [None, 7])),
        (TypeError, r"signatures\[1\] .* not PublicKey", each(iter(both), [GOOD, PUBLIC])),
        (TypeError, r"messages\[1\] .* not str", each(both, messages=iter([b"m", "m"]))),
        (ValueError, "keys ended after 1", each(iter([PUBLIC]))),
        (ValueError, "signatures ended after 2", each(iter([PUBLIC] * 3))),
        (ValueError, "unknown parameter set", each(both, params="ML-DSA-45")),
        (ValueError, "at most 255 bytes", each(both, context=bytes(256))),
        (ValueError, "no context", each([RAW] * 2, context=b"c", params="Dilithium2")),
        (TypeError, r"keys\[1\] is null", many([PUBLIC, None])),
        (dl.InvalidKey, r"keys\[1\] must be 1312", many([RAW, b"short"], params="ML-DSA-44")),
        (dl.InvalidKey, r"keys\[1\] must be 1312", many([PUBLIC, b"short"], params="ML-DSA-44")),
        (TypeError, "use verify_each", dl.Verdicts),
    ]:
        with pytest.raises(error, match=cause):
            use()


@pytest.fixture
def verdicts():
    return PUBLIC.verify_each([GOOD, b"", GOOD, None], [b"m"] * 4)


def test_verdicts_are_a_sequence(verdicts):
    assert (len(verdicts), verdicts.failed, all(verdicts)) == (4, [1, 3], False)
    assert verdicts[0] is verdicts[np.int64(-2)] is True
    assert verdicts[1] is verdicts[-1] is False
    assert str(verdicts) == "<Verdicts: 2 of 4 failed>"
    assert list(pickle.loads(pickle.dumps(verdicts))) == [True, False, True, False]
    with pytest.raises(IndexError, match="no row 4"):
        verdicts[4]
    with pytest.raises(TypeError, match="not slice"):
        verdicts[:2]


@pytest.mark.parametrize("signatures", [[], [GOOD], [b""]], ids=["empty", "valid", "invalid"])
def test_verdicts_have_no_truth_value(signatures):
    with pytest.raises(TypeError, match="no truth value"):
        bool(PUBLIC.verify_each(signatures, [b"m"] * len(signatures)))


def test_verdicts_are_a_numpy_mask_without_a_copy(verdicts):
    mask = np.asarray(verdicts)
    assert (mask.dtype, mask.tolist()) == (bool, [True, False, True, False])
    assert np.shares_memory(mask, np.asarray(verdicts))
    assert np.arange(4)[verdicts].tolist() == [0, 2]
    assert np.arange(4)[~verdicts].tolist() == [1, 3]
    with pytest.raises(ValueError, match="read-only"):
        mask[1] = True
    np.array(verdicts)[1] = True
    assert verdicts.failed == [1, 3]
    assert np.asarray(PUBLIC.verify_each([], [])).shape == (0,)


def test_nothing_is_imported_before_it_is_needed():
    program = """
import sys, pydilithium as dl
print("pydilithium._batch" in sys.modules)
key = dl.PrivateKey.generate()
print(key.public_key().verify_each(key.sign_many([b""]), iter([b""])).failed)
print(*{"numpy", "pandas", "pyarrow", "tqdm"} & set(sys.modules))
"""
    assert toolchain.run(sys.executable, "-c", program).split() == ["False", "[]"]
