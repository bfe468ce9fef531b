import gc
import struct
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import pydilithium as dl
from pydilithium import lab
from pydilithium.lab._bindings import ffi
from pydilithium.reference import encoding, transforms

from harness.methods import DEFAULT, T_PRODUCTS, TRANSFORMS


@pytest.mark.parametrize("name", ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87", "Dilithium2-AES"])
def test_every_method_gives_the_same_signature(backend, name):
    key = dl.PrivateKey.from_seed(name, bytes(32))
    for message in (b"", b"one", bytearray(1000)):
        expected = key.sign(message, deterministic=True)
        for method in lab.methods(name):
            assert lab.sign(key, message, method) == expected, method


@pytest.mark.parametrize("transform", TRANSFORMS)
def test_methods_with_a_transform_of_the_paper(backend, key, transform):
    names = lab.methods(key.params, transform)
    assert names == [f"{name}/{transform}" for name in lab.methods(key.params)]
    expected = key.sign(b"message", deterministic=True)
    for method in (name for name in names if "/r0-by-block/" in name):
        assert lab.sign(key, b"message", method) == expected, method
        lab.verify(key.public_key(), expected, b"message", method)
        with pytest.raises(dl.InvalidSignature):
            lab.verify(key.public_key(), expected, b"massage", method)


@pytest.mark.parametrize(
    ("transform", "model"),
    [
        ("montgomery", transforms.montgomery_ntt),
        ("tailored", partial(transforms.tailored_ntt, bits=1)),
    ],
)
def test_the_named_transform_is_the_one_that_runs(backend, transform, model):
    """Signatures cannot tell transforms apart, but their unreduced results can."""
    key = dl.PrivateKey.from_seed("ML-DSA-44", bytes(32))
    lab.sign(key, b"", f"ntt/ntt/z-by-vector/{transform}")
    s1 = encoding.sk_decode(key.params, key.to_expanded_bytes()).s1
    expected = struct.pack("256i", *model(s1[0]))
    held = [secret.lend() for secret in key._key._derived.values()]
    sizes = [ffi.cast("size_t *", each)[-1] for each in held]  # Where C keeps them for the wipe.
    assert any(expected in ffi.buffer(*each)[:] for each in zip(held, sizes, strict=True))


def test_the_methods_of_each_level():
    counts = [len(set(lab.methods(name))) for name in ("ml-dsa-44", dl.ML_DSA_65, "Dilithium5")]
    assert counts == [(8 * 7 + 2) * 5, 7 * 7 * 5, 8 * 7 * 5]
    assert DEFAULT in lab.methods(dl.ML_DSA_65)


@pytest.mark.parametrize("product", T_PRODUCTS)
def test_verification(backend, key, product):
    public, method = key.public_key(), f"PSPM8/{product}/no-early-exit"
    signature = lab.sign(key, b"message", method, b"context")
    public.verify(signature, b"message", b"context")
    assert lab.verify(public, signature, b"message", method, b"context") is None
    for bad in (signature, signature[:-1], b"", bytes(len(signature))):
        with pytest.raises(dl.InvalidSignature):
            lab.verify(public, bad, b"message", method)


@pytest.mark.parametrize(
    ("name", "method", "reason"),
    [
        ("ML-DSA-65", "ntt257/ntt/z-by-block", "ML-DSA-65: .* more than the modulus 257"),
        ("ML-DSA-87", "pspm64-shared/ntt/r0-by-block", "do not fit in one 64-bit word"),
        ("ML-DSA-44", "pspm64-shared/ntt/z-by-block", "only by block, r0 first"),
        ("ML-DSA-44", "ntt/ntt769/z-by-block", "19 bits"),
        ("ML-DSA-44", "ntt769x3329/ntt/z-by-block", "modulo 769 alone"),
        ("ML-DSA-44", "fft/ntt/z-by-block", "unknown product 'fft'; choose from ntt, "),
        ("ML-DSA-44", "ntt/ntt/", "unknown check order ''; choose from no-early-exit, "),
        ("ML-DSA-44", "ntt/ntt/z-by-block/", "unknown transform ''; choose from montgomery, "),
        ("ML-DSA-44", "ntt/ntt/z-by-block/tailored/", "PRODUCT/PRODUCT/ORDER/TRANSFORM"),
        ("ML-DSA-44", "ntt", "PRODUCT/PRODUCT/ORDER"),
    ],
)
def test_an_invalid_method_says_why(name, method, reason):
    assert method not in lab.methods(name)
    with pytest.raises(ValueError, match=reason):
        lab.sign(dl.PrivateKey.generate(name), b"", method)


def test_arguments_of_the_wrong_type(key):
    with pytest.raises(TypeError, match="key must be a PrivateKey"):
        lab.sign(key.public_key(), b"", DEFAULT)
    with pytest.raises(TypeError, match="key must be a PublicKey"):
        lab.verify(key, b"", b"", DEFAULT)
    with pytest.raises(TypeError, match="message must be bytes-like"):
        lab.sign(key, "text", DEFAULT)
    with pytest.raises(TypeError, match="method must be a name"):
        lab.sign(key, b"", [DEFAULT])


def test_closing_a_key_frees_its_tables(key):
    lab.sign(key, b"", DEFAULT)
    held = [weakref.ref(secret.lend()) for secret in key._key._derived.values()]
    key.close()
    gc.collect()
    assert [memory() for memory in held] == [None, None]  # The tables and the expansion.
    with pytest.raises(ValueError, match="closed"):
        lab.sign(key, b"", DEFAULT)


def test_threads_may_race_to_prepare_tables(key):
    with ThreadPoolExecutor(8) as pool:
        signatures = set(
            pool.map(lambda method: lab.sign(key, b"", method), lab.methods(key.params))
        )
    assert signatures == {key.sign(b"", deterministic=True)}
