"""Every call that takes a context takes None for the empty one."""

import hashlib

import pytest

import pydilithium as dl
from pydilithium import hazmat


@pytest.mark.parametrize("name", ["ML-DSA-44", "Dilithium2"])
def test_none_is_the_empty_context(name):
    key = dl.PrivateKey.generate(name)
    public, signature = key.public_key(), key.sign(b"m", deterministic=True)
    assert key.sign(b"m", None, deterministic=True) == signature
    assert key.sign_stream([b"m"], None, deterministic=True) == signature
    assert key.sign_many([b"m"], None, deterministic=True) == [signature]
    assert public.mu_hasher(None).digest() == public.mu_hasher().digest()
    public.verify(signature, b"m", context=None)
    public.verify_stream(signature, [b"m"], None)
    public.verify_many([signature], [b"m"], None)
    dl.verify_many([public], [signature], [b"m"], None)
    with hazmat.OfflineSigner(key, 1) as signer:
        public.verify(signer.sign(b"m", None), b"m")


def test_none_with_a_pre_hash():
    key, digest = dl.PrivateKey.generate(), hashlib.sha512(b"m").digest()
    signature = key.sign_prehashed(digest, "sha512", None, deterministic=True)
    assert signature == key.sign_prehashed(digest, "sha512", deterministic=True)
    key.public_key().verify_prehashed(signature, digest, "sha512", None)


@pytest.mark.parametrize("empty", ["", 0, False, []])
def test_nothing_else_that_is_false_stands_for_it(empty):
    with pytest.raises(TypeError, match="context must be bytes-like"):
        dl.PrivateKey.generate().sign(b"m", empty)
