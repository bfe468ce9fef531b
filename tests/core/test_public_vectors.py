"""NIST's ACVP vectors, CCTV's accumulated digests and Round 3.1's known answers."""

import hashlib

import pytest

from pydilithium import reference

from harness import calls, published, vectors
from harness.calls import LEVELS, call, sign_call, verify_call

each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda params: params.name)


def prefix_and_message(test):
    return (None, [test.mu]) if test.mode == "mu" else (b"", [test.formatted])


def generate(params, seed):
    keys = (yield call("generate", params, seed)).read()
    pk_size = 32 + 320 * params.k
    return keys[:pk_size], keys[pk_size:]


def sign(*arguments):
    reply = (yield sign_call(*arguments)).read()
    assert reply[-4:] == calls.encode(calls.OK)
    return reply[:-4]


def test_acvp_key_generation(target):
    def case(test):
        assert (yield from generate(test.params, test.seed)) == (test.pk, test.sk)

    target.run_cases(map(case, target.share_of(vectors.acvp("keyGen-FIPS204"))))


@each_level
@pytest.mark.parametrize("folder", ["sigGen-FIPS204", "sigGen-FIPS204-tr1"])
def test_acvp_signing(target, folder, level):
    def case(test):
        sk = test.sk if "sk" in test else (yield from generate(level, test.seed))[1]
        rnd = b"" if test["deterministic"] else test.rnd
        signature = yield from sign(level, sk, *prefix_and_message(test), rnd)
        assert signature == test.signature, test["tcId"]

    tests = (test for test in vectors.acvp(folder) if test.params == level)
    target.run_cases(map(case, target.share_of(tests)))


def test_acvp_verification(target):
    def case(test, held):
        signed = *prefix_and_message(test), [test.signature]
        status = (yield verify_call(test.params, test.pk, *signed, held)).read()[0]
        assert (status == calls.OK) == test["testPassed"], test["tcId"]

    tests = target.share_of(vectors.acvp("sigVer-FIPS204"))
    target.run_cases(case(test, held) for test in tests for held in (True, False))


def test_acvp_rejection_paths(target):
    def case(test):
        pk, sk = yield from generate(test.params, test.seed)
        assert hashlib.sha256(pk + sk).digest() == test.keyHash
        signature = yield from sign(test.params, sk, b"", [test.message])
        assert hashlib.sha256(signature).digest() == test.signatureHash

    target.run_cases(map(case, target.share_of(vectors.rejection_kats())))


@each_level
def test_cctv_accumulated_digest(target, level):
    count = target.workload.cctv_iterations
    expected = published.CCTV_KEYS_AND_SIGNATURES[level.name][count]
    seeds = hashlib.shake_128().digest(32 * count)
    outputs = [None] * count

    def case(i):
        pk, sk = yield from generate(level, seeds[32 * i : 32 * i + 32])
        outputs[i] = pk + (yield from sign(level, sk, b"\0\0", [b""]))

    target.run_cases(map(case, range(count)))
    assert hashlib.shake_128(b"".join(outputs)).hexdigest(32) == expected


@pytest.mark.parametrize("name", [p.name for p in reference.PARAMETER_SETS.values() if p.round3])
def test_round3_known_answers(target, name):
    params = reference.PARAMETER_SETS[name]

    def case(test):
        assert (yield from generate(params, test.seed)) == (test.pk, test.sk)
        assert (yield from sign(params, test.sk, b"", [test.message])) == test.sig
        signatures = [test.sig, test.sig_randomized]
        reply = yield verify_call(params, test.pk, b"", [test.message] * 2, signatures)
        assert reply.read() == bytes([calls.OK, calls.OK])

    tests = target.share_of(vectors.load(f"round3/{name}.json.gz"))
    target.run_cases(case(vectors.Record(test)) for test in tests)
