"""Whole operations against the reference model."""

import random
from itertools import islice

import pytest

from pydilithium import reference
from pydilithium.reference import encoding

from harness import calls, forgery
from harness.calls import LEVELS, call, sign_call, verify_call
from harness.model import model_keys, model_signature, remembered

each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda params: params.name)


@pytest.mark.parametrize("name", reference.PARAMETER_SETS)
def test_keys_and_signatures_equal_the_models(target, name):
    params = reference.PARAMETER_SETS[name]
    pk, sk = model_keys(params)

    def keys():
        assert (yield call("generate", params, bytes(32))).read() == pk + sk
        assert (yield call("import_private", params, sk)).read() == pk + calls.encode(calls.OK)

    def signing(prefix, message, rnd):
        mu = (
            message
            if prefix is None
            else reference.message_representative(params, pk, prefix + message)
        )
        signature = model_signature(params, sk, mu, rnd or None)
        reply = yield sign_call(params, sk, prefix, [message], rnd)
        assert reply.read() == signature + calls.encode(calls.OK)
        changed = message[:-1] + b"?"
        for held in (True, False):
            reply = yield verify_call(params, pk, prefix, [message], [signature], held)
            assert reply.read() == bytes([calls.OK])
            reply = yield verify_call(params, pk, prefix, [changed], [signature], held)
            assert reply.read() == bytes([calls.MISMATCH])

    target.run_cases(
        [
            keys(),
            signing(b"\0\xff" + bytes(255), bytes(500), b""),
            signing(None, bytes(64), b"r" * 32),
        ]
    )


@pytest.mark.parametrize("name", ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87", "Dilithium3-AES"])
def test_a_batch_equals_its_messages_one_by_one(target, name):
    params = reference.PARAMETER_SETS[name]
    pk, sk = model_keys(params)
    generator = random.Random(0)
    messages = [generator.randbytes(generator.choice([0, 32, 69, 70, 71, 900])) for _ in range(19)]
    rnd = [generator.randbytes(32) for _ in messages]
    replies = target.run(
        [sign_call(params, sk, b"\0\0", [m], r) for m, r in zip(messages, rnd, strict=True)]
    )
    alone = [reply.read()[:-4] for reply in replies]

    def signing(count):
        reply = yield sign_call(params, sk, b"\0\0", messages[:count], b"".join(rnd[:count]))
        assert reply.read() == b"".join(alone[:count]) + calls.encode(calls.OK)

    def verifying(held):
        signatures, expected = list(alone), [calls.OK] * len(alone)
        for i in (0, 5, 6, 7, 18):
            signatures[i], expected[i] = alone[i][:-1] + b"\xff", calls.MALFORMED
        for i in (1, 8, 16):
            signatures[i], expected[i] = alone[i + 1], calls.MISMATCH
        reply = yield verify_call(params, pk, b"\0\0", messages, signatures, held)
        assert list(reply.read()) == expected

    target.run_cases([*map(signing, (2, 5, 19)), verifying(True), verifying(False)])


@remembered
def challenges(params, sk, mu, count):
    return [attempt.c_tilde for attempt in islice(reference.attempts(params, sk, mu), count)]


def test_a_message_of_many_attempts(target):
    """It fills every slot of a batch, so that each slot goes from it to another message."""
    params, long, others = LEVELS[0], b"18917", [b"a", b"b", b"c"]
    pk, sk = model_keys(params)
    mus = [reference.message_representative(params, pk, b"\0\0" + m) for m in [long, *others]]
    signature, *rest = (model_signature(params, sk, mu) for mu in mus)
    assert signature.startswith(challenges(params, sk, mus[0], 41)[-1])
    alone, batch = target.run(
        [sign_call(params, sk, b"\0\0", messages) for messages in ([long], [long] * 8 + others)]
    )
    assert alone.read() == signature + calls.encode(calls.OK)
    assert batch.read() == signature * 8 + b"".join(rest) + calls.encode(calls.OK)


@each_level
def test_signatures_at_the_edges(target, level):
    pk = forgery.weak_public_key(level)
    valid, malformed = forgery.edge_signatures(level)

    def case(name, signature, status):
        reply = yield verify_call(level, pk, None, [forgery.MU], [signature])
        assert reply.read() == bytes([status]), name

    def with_c_tilde_changed(n):
        signature = bytearray(valid["empty hint"])
        signature[n] ^= 1
        return case(n, bytes(signature), calls.MISMATCH)

    target.run_cases(
        [case(*each, calls.OK) for each in valid.items()]
        + [case(*each, calls.MALFORMED) for each in malformed.items()]
        + [with_c_tilde_changed(n) for n in (0, 31, level.c_tilde_size - 1)]
    )


@each_level
def test_inconsistent_private_keys(target, level):
    sk = model_keys(level)[1]

    def case(status, data):
        assert (yield call("import_private", level, data)).read()[-4:] == calls.encode(status)

    def with_coefficient(field, index, change):
        parts = encoding.sk_decode(level, sk)
        poly = getattr(parts, field)[index]
        poly[index] = change(poly[index])
        return encoding.sk_encode(level, parts)

    def flipped(n):
        return sk[:n] + bytes([sk[n] ^ 0x80]) + sk[n + 1 :]

    cases = [case(calls.WRONG_TR, flipped(n)) for n in (64, 127)]
    cases += [case(calls.WRONG_T0, flipped(n)) for n in (0, len(sk) - 416 * level.k, len(sk) - 1)]
    for field in ("s1", "s2"):
        for index in (0, -1):
            too_low = with_coefficient(field, index, lambda _: -level.eta - 1)
            cases.append(case(calls.OUT_OF_RANGE, too_low))
            cases.append(case(calls.WRONG_T0, with_coefficient(field, index, lambda x: int(not x))))
    target.run_cases(cases)


def test_bad_arguments_are_refused(target):
    params = LEVELS[0]
    pk, sk = model_keys(params)

    def case(prefix, message):
        assert (yield sign_call(params, sk, prefix, [message])).ints()[-1] == calls.BAD_ARGUMENT
        reply = yield verify_call(params, pk, prefix, [message], [bytes(2420)])
        assert reply.read() == bytes([calls.BAD_ARGUMENT])

    target.run_cases([case(bytes(258), b""), case(None, bytes(63)), case(None, bytes(65))])
