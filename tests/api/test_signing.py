import array
import hashlib
import os
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pydilithium as dl
from pydilithium import hazmat, reference
from pydilithium._native import Suite, selection

from harness import forgery, vectors

HASHES = {
    **dict.fromkeys(["sha224", "sha512_224", "sha3_224"], 28),
    **dict.fromkeys(["sha256", "sha512_256", "sha3_256", "shake_128"], 32),
    **dict.fromkeys(["sha384", "sha3_384"], 48),
    **dict.fromkeys(["sha512", "sha3_512", "shake_256"], 64),
}


def test_cross_signing_with_cryptography(backend, params):
    from cryptography.hazmat.primitives.asymmetric import mldsa  # s390x has no wheel for it.

    ours = dl.PrivateKey.generate(params)
    theirs = getattr(mldsa, f"MLDSA{params.name[-2:]}PrivateKey").from_seed_bytes(ours.to_seed())
    assert theirs.public_key().public_bytes_raw() == ours.public_key().to_bytes()
    for size in range(0, 256, 5):
        message, context = os.urandom(7 * size), os.urandom(size)
        theirs.public_key().verify(ours.sign(message, context), message, context)
        ours.public_key().verify(theirs.sign(message, context), message, context)


def test_signing_is_hedged_unless_asked(key):
    assert key.sign(b"m") != key.sign(b"m")
    assert key.sign_mu(bytes(64)) != key.sign_mu(bytes(64))
    assert key.sign_stream([b"m"]) != key.sign_stream([b"m"])
    assert key.sign_prehashed(bytes(64), "sha512") != key.sign_prehashed(bytes(64), "sha512")
    model = reference.PARAMETER_SETS[key.params.name]
    expected = reference.sign(model, key.to_expanded_bytes(), b"m", b"c")
    assert key.sign(b"m", b"c", deterministic=True) == expected


def test_a_signature_is_bound_to_key_message_and_context(key):
    public, signature = key.public_key(), key.sign(b"message", b"context")
    assert public.verify(signature, b"message", b"context") is None
    for verifier, message, context in [
        (public, b"messagE", b"context"),
        (public, b"message", b""),
        (public, b"tmessage", b"contex"),
        (dl.PrivateKey.generate(key.params).public_key(), b"message", b"context"),
    ]:
        with pytest.raises(dl.InvalidSignature, match="does not match"):
            verifier.verify(signature, message, context)


def test_any_changed_byte_is_refused(backend, params):
    key = dl.PrivateKey.from_seed(params, bytes(32))
    signature = key.sign(b"m", deterministic=True)
    for n in range(len(signature)):
        changed = bytearray(signature)
        changed[n] ^= 1 << n % 8
        with pytest.raises(dl.InvalidSignature):
            key.public_key().verify(changed, b"m")


def test_wrong_signature_lengths(key):
    signature = key.sign(b"m")
    for wrong in (b"", signature[:-1], signature + b"\0"):
        with pytest.raises(dl.InvalidSignature, match=f"{len(signature)} bytes, not {len(wrong)}"):
            key.public_key().verify(wrong, b"m")


def test_edge_signatures_on_first_use_and_after(params):
    model = reference.PARAMETER_SETS[params.name]
    valid, malformed = forgery.edge_signatures(model)
    for bad in malformed.values():
        public = dl.PublicKey.from_bytes(params, forgery.weak_public_key(model))
        for _ in range(2):
            with pytest.raises(dl.InvalidSignature, match="malformed"):
                public.verify_mu(bad, forgery.MU)
            public.verify_mu(valid["omega ones in the last row"], forgery.MU)


def test_a_mismatch_on_first_use_leaves_a_sound_expansion(key):
    public, signature = key.public_key(), key.sign(b"m")
    with pytest.raises(dl.InvalidSignature):
        public.verify(signature, b"other")
    assert public._key.expansion is not None
    public.verify(signature, b"m")


@given(st.binary(min_size=1, max_size=40), st.binary(min_size=1, max_size=40))
def test_junk_is_refused(key_pattern, signature_pattern):
    public = dl.PublicKey.from_bytes("ML-DSA-44", (key_pattern * 1312)[:1312])
    junk = (signature_pattern * 2420)[:2420]
    for signature in (junk, junk[:-84] + bytes(84)):
        with pytest.raises(dl.InvalidSignature):
            public.verify(signature, b"")


@pytest.mark.parametrize(
    "buffer",
    [
        bytearray(b"abcd"),
        bytearray(),
        memoryview(b"abcdefgh")[::2],
        memoryview(b"abcd")[::-1],
        array.array("I", [1, 2, 3]),
        np.arange(6, dtype=np.uint16).reshape(2, 3),
        np.arange(6, dtype=">f4").reshape(2, 3).T,
        np.zeros((0, 3)),
        np.array(7),
    ],
    ids=lambda buffer: type(buffer).__name__,
)
def test_any_buffer_stands_for_its_bytes(buffer):
    key, data = dl.PrivateKey.generate(), memoryview(buffer).tobytes()
    signature = key.sign(data, data, deterministic=True)
    assert key.sign(buffer, buffer, deterministic=True) == signature
    assert key.sign_stream([buffer], buffer, deterministic=True) == signature
    assert key.sign_many([buffer, data], buffer, deterministic=True) == [signature] * 2
    key.public_key().verify(bytearray(signature), buffer, buffer)


def test_a_refusal_does_not_keep_the_callers_buffer_locked(key):
    message, signature = bytearray(b"m"), bytearray(key.sign(b"other"))
    with pytest.raises(dl.InvalidSignature) as single:
        key.public_key().verify(signature, message)
    with pytest.raises(dl.InvalidSignature) as batch:
        key.public_key().verify_many([signature], [message])
    message += b"more"
    signature.clear()
    assert single.tb
    assert batch.tb


def test_text_is_a_type_error(key):
    public, signature = key.public_key(), key.sign(b"")
    for what, use in [
        ("message", lambda: key.sign("m")),
        ("context", lambda: key.sign(b"m", "")),
        ("mu", lambda: key.sign_mu("m" * 64)),
        ("signature", lambda: public.verify("s", b"m")),
        ("message", lambda: public.verify(signature, "m")),
        ("message", lambda: public.verify(b"", "m")),
        ("context", lambda: public.verify(signature, b"m", "c")),
    ]:
        with pytest.raises(TypeError, match=f"{what} must be bytes-like, not str"):
            use()


@pytest.mark.parametrize(
    "text", [np.str_("abc"), np.array(["a", "bc"]), np.array([b"a"], dtype=object)], ids=repr
)
def test_numpys_text_and_objects_are_not_bytes(text):
    with pytest.raises(TypeError, match="message must be bytes-like"):
        dl.PrivateKey.generate().sign(text)


def test_a_context_may_have_255_bytes_and_no_more(key):
    public, context = key.public_key(), bytes(256)
    public.verify(key.sign(b"m", context[1:]), b"m", context[1:])
    for use in (
        lambda: key.sign(b"m", context),
        lambda: key.sign_stream([], context),
        lambda: key.sign_many([], context),
        lambda: key.sign_prehashed(bytes(64), "sha512", context),
        lambda: public.verify(b"", b"m", context),
        lambda: public.mu_hasher(context),
        lambda: dl.verify_many([public], [b""], [b""], context),
    ):
        with pytest.raises(ValueError, match="at most 255 bytes, not 256"):
            use()


def test_external_mu(key):
    public = key.public_key()
    hasher = public.mu_hasher(b"c")
    hasher.update(b"mess")
    twin = hasher.copy()
    assert twin.digest() == hasher.digest()
    hasher.update(b"age")
    mu = hasher.digest()
    assert twin.digest() != mu
    signature = key.sign(b"message", b"c", deterministic=True)
    assert key.sign_mu(mu, deterministic=True) == hazmat.sign_mu(key, mu, bytes(32)) == signature
    public.verify_mu(signature, mu)
    with pytest.raises(dl.InvalidSignature):
        public.verify_mu(signature, twin.digest())
    for use in (key.sign_mu, lambda short: public.verify_mu(signature, short)):
        with pytest.raises(ValueError, match="mu must be 64 bytes, not 63"):
            use(mu[1:])
    with pytest.raises(ValueError, match="rnd must be 32 bytes, not 0"):
        hazmat.sign_mu(key, mu, b"")


@pytest.mark.parametrize("hash_name", HASHES)
def test_prehashed(key, hash_name):
    assert hash_name in hashlib.algorithms_available
    public, digest = key.public_key(), bytes(range(HASHES[hash_name]))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        signature = key.sign_prehashed(digest, hash_name.upper(), b"c", deterministic=True)
    weak = 4 * len(digest) < key.params.collision_strength
    assert [(w.category, w.filename) for w in caught] == [(dl.WeakHashWarning, __file__)] * weak

    model = reference.PARAMETER_SETS[key.params.name]
    formatted = reference.format_prehashed(model, digest, hash_name, b"c")
    public.verify_mu(
        signature, reference.message_representative(model, public.to_bytes(), formatted)
    )
    public.verify_prehashed(signature, digest, hash_name, b"c")
    with pytest.raises(dl.InvalidSignature):
        public.verify(signature, formatted[3:], b"c")
    with pytest.raises(ValueError, match=f"must be {len(digest)} bytes, not {len(digest) + 1}"):
        public.verify_prehashed(signature, digest + b"\0", hash_name)


def test_an_unknown_hash(key):
    with pytest.raises(ValueError, match=r"'md5'; choose from sha224, .*shake_256"):
        key.sign_prehashed(bytes(16), "md5")


@pytest.mark.parametrize("name", ["Dilithium2", "Dilithium5-AES"])
def test_round3_signs_but_has_no_context_or_prehash(backend, name):
    key = dl.PrivateKey.generate(name)
    signature = reference.sign(reference.PARAMETER_SETS[name], key.to_expanded_bytes(), b"m")
    assert key.sign(b"m", deterministic=True) == signature != key.sign(b"m")
    assert key.sign_stream([b"m"], deterministic=True) == signature
    key.public_key().verify(key.sign(b"m"), b"m")
    with pytest.raises(ValueError, match=f"{name} has no context"):
        key.sign(b"m", b"c")
    with pytest.raises(ValueError, match=f"{name} has no pre-hash"):
        key.public_key().verify_prehashed(signature, bytes(64), "sha512")


def test_signing_fails_cleanly_when_no_attempt_can_pass(backend):
    key = dl.PrivateKey.generate("ML-DSA-87")
    key._key.suite = Suite(key.params.name, selection.assemble(backend, selection.FEATURES)[0])
    key._key.suite.pointer.params.beta = key.params.gamma2 - 1
    with pytest.raises(dl.Error, match="used up its mask counter"):
        key.sign(b"m")


@pytest.mark.filterwarnings("ignore::pydilithium.WeakHashWarning")
def test_acvp_through_the_public_interface(backend):
    for test in vectors.acvp("sigGen-FIPS204"):
        key = dl.PrivateKey.from_expanded_bytes(test.params.name, test.sk)
        public = key.public_key()
        if test.mode == "pure":
            signed = test.message, test.context
            sign, verify = key.sign, public.verify
        elif test.mode == "prehash":
            signed = test.digest, test.hash_name, test.context
            sign, verify = key.sign_prehashed, public.verify_prehashed
        else:
            mu = (
                test.mu
                if test.mode == "mu"
                else reference.xof.h(test.sk[64:128] + test.message, 64)
            )
            signed, sign, verify = [mu], key.sign_mu, public.verify_mu
            if not test["deterministic"]:
                assert hazmat.sign_mu(key, mu, test.rnd) == test.signature
        verify(test.signature, *signed)
        if test["deterministic"]:
            assert sign(*signed, deterministic=True) == test.signature


@pytest.mark.parametrize("name", ["ML-DSA-44", "Dilithium2"])
def test_plain_bytes_and_other_buffers_agree_before_and_after_a_key_is_expanded(name):
    """Bytes without a context take a shorter way into C."""
    key = dl.PrivateKey.generate(name)
    twin = dl.PrivateKey.from_seed(name, bytearray(key.to_seed()))
    signature = twin.sign(bytearray(b"m"), None, deterministic=True)
    public = key.public_key()
    assert public == twin.public_key()
    for _ in range(2):
        assert key.sign(b"m", deterministic=True) == signature != key.sign(b"m")
        for wrong in (signature[:-1], signature + b"\0", b""):
            with pytest.raises(dl.InvalidSignature, match=f"bytes, not {len(wrong)}"):
                public.verify(wrong, b"m")
        public.verify(signature, b"m")
        with pytest.raises(dl.InvalidSignature, match="does not match"):
            public.verify(signature, b"m\0")
