"""The reference model against outside evidence, and its optimised paths against its plain ones."""

import ast
import hashlib
import sys
from itertools import islice
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from hypothesis import given

import pydilithium as dl
from pydilithium import reference
from pydilithium.reference import early_evaluation, encoding, pspm, ring, xof
from pydilithium.reference.params import Q

from harness import PROFILE, forgery, vectors
from harness.calls import LEVELS
from harness.model import model_keys
from harness.strategies import draw_challenge, draw_poly, generators, levels

each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda params: params.name)


def schoolbook(a, b):
    product = [0] * 512
    for i, x in enumerate(a):
        for j, y in enumerate(b if x else ()):
            product[i + j] += x * y
    return [low - high for low, high in zip(product[:256], product[256:], strict=True)]


def test_it_imports_only_the_standard_library_and_itself():
    for path in Path(reference.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 1 or node.module.split(".")[0] in sys.stdlib_module_names
            elif isinstance(node, ast.Import):
                assert all(alias.name in sys.stdlib_module_names for alias in node.names)


@given(levels, generators)
def test_products_equal_the_schoolbook_one(level, generator):
    c, s = draw_challenge(generator, level.tau), draw_poly(generator, -level.eta, level.eta)
    expected = schoolbook(c, s)
    assert pspm.byte_lane_product(c, s, level.eta) == expected
    assert ring.scale(c, [s]) == [[x % Q for x in expected]]


def test_aes_equals_openssls():
    key, counter = bytes(range(32)), b"\x34\x12" + bytes(14)
    expected = Cipher(algorithms.AES(key), modes.CTR(counter)).encryptor().update(bytes(100))
    assert bytes(islice(xof.aes_stream(key, 0x1234), 100)) == expected


@each_level
def test_it_cross_signs_with_cryptography(level):
    pk, sk = model_keys(level)
    theirs = getattr(mldsa, f"MLDSA{level.name[-2:]}PrivateKey").from_seed_bytes(bytes(32))
    assert theirs.public_key().public_bytes_raw() == pk
    theirs.public_key().verify(reference.sign(level, sk, b"m", b"c"), b"m", b"c")
    signature = theirs.sign(b"m", b"c")
    assert reference.verify(level, pk, signature, b"m", b"c")
    assert not reference.verify(level, pk, signature, b"m")
    assert not reference.verify(level, pk, signature + b"\0", b"m", b"c")


@each_level
def test_early_evaluation_gives_the_standards_signature(level):
    sk = model_keys(level)[1]
    parts = encoding.sk_decode(level, sk)
    for mu in (bytes([n]) * 64 for n in range(3 * PROFILE.repeats)):
        for attempt in reference.attempts(level, sk, mu):
            outcome = early_evaluation.respond(level, parts, attempt.y, attempt.w, attempt.c)
            if isinstance(outcome, early_evaluation.Response):
                break
        signature = encoding.sig_encode(level, attempt.c_tilde, outcome.z, outcome.hint)
        assert signature == reference.sign_mu(level, sk, mu)


def test_signatures_at_the_edges():
    level = LEVELS[0]
    pk = forgery.weak_public_key(level)
    for expected, signatures in zip((True, False), forgery.edge_signatures(level), strict=True):
        for name, signature in signatures.items():
            assert reference.verify_mu(level, pk, signature, forgery.MU) is expected, name


def test_it_takes_names_and_the_packages_sets():
    pk, sk = reference.keygen("ml-dsa-44", bytes(32))
    assert (pk, sk) == model_keys(LEVELS[0])
    assert reference.verify(dl.ML_DSA_44, pk, reference.sign(dl.ML_DSA_44, sk, b"m"), b"m")


def test_it_refuses_bad_input():
    level, (pk, sk) = LEVELS[0], model_keys(LEVELS[0])
    for cause, use in [
        ("unknown parameter set 'X'", lambda: reference.keygen("X", bytes(32))),
        ("seed must be 32 bytes, not 1", lambda: reference.keygen(level, b"s")),
        ("mu must be 64", lambda: reference.sign_mu(level, sk, b"")),
        ("mu must be 64", lambda: reference.verify_mu(level, pk, b"", b"")),
        ("rnd must be 32", lambda: reference.sign(level, sk, b"", rnd=b"")),
        ("digest must be 32", lambda: reference.format_prehashed(level, b"d", "sha256")),
        ("too few", lambda: reference.sign(level, pk, b"")),
    ]:
        with pytest.raises(ValueError, match=cause):
            use()


def some(tests):
    return tests[:: PROFILE.model_vector_stride]


def mu_of(test, tr):
    return test.mu if test.mode == "mu" else xof.h(tr + test.formatted, 64)


def test_acvp():
    for test in some(vectors.acvp("keyGen-FIPS204")):
        assert reference.keygen(test.params, test.seed) == (test.pk, test.sk)
    for test in some(vectors.acvp("sigGen-FIPS204")):
        rnd = None if test["deterministic"] else test.rnd
        mu = mu_of(test, test.sk[64:128])
        assert reference.sign_mu(test.params, test.sk, mu, rnd) == test.signature
    for test in some(vectors.acvp("sigVer-FIPS204")):
        mu = mu_of(test, xof.h(test.pk, 64))
        assert reference.verify_mu(test.params, test.pk, test.signature, mu) == test["testPassed"]


def test_rejection_paths():
    for test in some(vectors.rejection_kats()):
        pk, sk = reference.keygen(test.params, test.seed)
        mu = reference.message_representative(test.params, pk, test.message)
        assert hashlib.sha256(reference.sign_mu(test.params, sk, mu)).digest() == test.signatureHash
