import copy
import inspect
import io
import pickle
import weakref
from pathlib import Path

import pytest

import pydilithium as dl
from pydilithium import reference
from pydilithium._core import ffi
from pydilithium._native import memory

from harness import systems
from harness.model import model_keys


def test_a_seed_gives_the_models_keys(backend, params):
    key = dl.PrivateKey.from_seed(params, bytearray(32))
    pk, sk = model_keys(reference.PARAMETER_SETS[params.name])
    assert (key.public_key().to_bytes(), key.to_expanded_bytes()) == (pk, sk)
    assert key.to_seed() == bytes(32)
    assert key.backend == key.public_key().backend == backend


def test_generated_keys_differ_and_come_back_from_their_seeds():
    first, second = dl.PrivateKey.generate(), dl.PrivateKey.generate()
    assert first.public_key() != second.public_key()
    assert dl.PrivateKey.from_seed("ML-DSA-65", first.to_seed()).public_key() == first.public_key()


def test_the_expanded_form_is_the_same_key_without_its_seed(key):
    again = dl.PrivateKey.from_expanded_bytes(key.params, key.to_expanded_bytes())
    assert again.public_key() == key.public_key()
    assert again.sign(b"m", deterministic=True) == key.sign(b"m", deterministic=True)
    with pytest.raises(ValueError, match="seed is not known"):
        again.to_seed()


@pytest.mark.parametrize(
    ("offset", "cause"), [(128, "out of range"), (-1, "t0 does not match"), (64, "tr is not")]
)
def test_an_inconsistent_key_names_its_fault(key, offset, cause):
    data = bytearray(key.to_expanded_bytes())
    assert data[offset] != 0xFF
    data[offset] = 0xFF
    with pytest.raises(dl.InvalidKey, match=cause):
        dl.PrivateKey.from_expanded_bytes(key.params, data)


@pytest.mark.parametrize(
    ("make", "size"),
    [
        (dl.PrivateKey.from_seed, 32),
        (dl.PrivateKey.from_expanded_bytes, 2560),
        (dl.PublicKey.from_bytes, 1312),
    ],
)
def test_wrong_lengths_and_types(make, size):
    for length in (0, size - 1, size + 1):
        with pytest.raises(
            dl.InvalidKey, match=f"ML-DSA-44 .* must be {size} bytes, not {length}$"
        ):
            make("ML-DSA-44", bytes(length))
    for wrong in ("x" * size, size, None):
        with pytest.raises(TypeError, match=f"bytes-like, not {type(wrong).__name__}"):
            make("ML-DSA-44", wrong)


def test_the_exceptions_family():
    assert issubclass(dl.InvalidKey, ValueError)
    assert issubclass(dl.InvalidKey, dl.Error)
    assert issubclass(dl.InvalidSignature, dl.Error)
    assert pickle.loads(pickle.dumps(dl.InvalidSignature("m", [1, 4]))).indices == [1, 4]


@pytest.mark.parametrize("kind", [dl.PrivateKey, dl.PublicKey, dl.MuHasher])
def test_constructors_point_to_the_factories(kind):
    with pytest.raises(TypeError, match=r"use P\w+Key\.\w+"):
        kind(b"")


def test_public_keys_compare_hash_and_pickle(key):
    public = key.public_key()
    source = bytearray(public.to_bytes())
    same = dl.PublicKey.from_bytes(key.params, source)
    source[0] ^= 1
    assert len({public, same, pickle.loads(pickle.dumps(public)), copy.deepcopy(public)}) == 1
    assert public != dl.PublicKey.from_bytes(key.params, source)
    assert public != public.to_bytes()
    assert b"pydilithium._" not in pickle.dumps(public)


def test_equal_bytes_under_another_scheme_are_another_key():
    keys = [dl.PublicKey.from_bytes(name, bytes(1312)) for name in ("ML-DSA-44", "Dilithium2")]
    assert keys[0] != keys[1]


def test_private_keys_do_not_leak(key):
    for duplicate in (pickle.dumps, copy.copy, copy.deepcopy):
        with pytest.raises(TypeError, match="cannot be pickled"):
            duplicate(key)
    assert repr(key) == str(key) == f"<PrivateKey {key.params.name} on {key.backend}>"


def test_expansion_waits_for_first_use_or_prepare(key):
    public = key.public_key()
    assert (key._key._expansion, public._key.expansion) == (None, None)
    key.prepare()
    public.prepare()
    held = key._key._expansion, public._key.expansion
    assert None not in held
    public.verify(key.sign(b"m"), b"m")
    assert held == (key._key._expansion, public._key.expansion)


def test_the_public_halves_of_one_key_share_an_expansion(key):
    key.public_key().prepare()
    assert key.public_key()._key.expansion is not None


def test_a_closed_key_refuses_all_but_its_public_half(key):
    with key as same:
        signature = same.sign(b"m")
    key.close()
    key.public_key().verify(signature, b"m")
    stream = iter([b"unread"])
    for use in (
        key.to_seed,
        key.to_expanded_bytes,
        key.prepare,
        key.__enter__,
        lambda: key.sign(b"m"),
        lambda: key.sign_mu(bytes(64)),
        lambda: key.sign_many([]),
        lambda: key.sign_stream(stream),
    ):
        with pytest.raises(ValueError, match="closed"):
            use()
    assert list(stream) == [b"unread"]


@pytest.fixture
def unwiped(monkeypatch):
    """Tells, for each block of secrets made from here on, whether C has yet to wipe and free it."""
    dl.PrivateKey.generate()  # The check before first use has secrets of its own.
    blocks, allocate = [], memory._with_destructor

    def allocate_and_watch(*arguments):
        block = allocate(*arguments)
        blocks.append(weakref.ref(block))
        return block

    monkeypatch.setattr(memory, "_with_destructor", allocate_and_watch)
    return lambda: [block() is not None for block in blocks]


@systems.linux
def test_secret_memory_is_wiped_when_it_is_freed():
    secret = memory.new_secret(5000)
    secret.lend()[0:5000] = b"SECRET.." * 625
    address = int(ffi.cast("uintptr_t", secret.lend()))
    with Path("/proc/self/mem").open("rb", buffering=0) as own_memory:
        counts = []
        for _ in range(2):
            own_memory.seek(address)
            counts.append(own_memory.read(5000).count(b"SECRET.."))
            secret.close()
    assert counts == [625, 0]


def test_secrets_are_wiped_when_the_last_user_lets_go(unwiped):
    key = dl.PrivateKey.generate()
    running_call = key._key.expansion().lend()
    assert unwiped() == [True, True]
    key.close()
    assert unwiped() == [False, True]
    del running_call
    assert unwiped() == [False, False]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda key: key.sign("text"),
        lambda key: key.sign_many([b""] * 600 + ["text"], threads=2),
        lambda key: dl.PrivateKey.from_expanded_bytes(key.params, key.to_expanded_bytes()[::-1]),
    ],
)
def test_a_traceback_keeps_no_secret(unwiped, misuse):
    with dl.PrivateKey.generate() as key, pytest.raises((TypeError, dl.InvalidKey)) as kept:
        misuse(key)
    assert kept.tb
    assert unwiped() in ([False], [False, False])


def test_a_stand_in_for_the_random_source_keeps_its_bytes(monkeypatch):
    seed = bytes(range(32))
    monkeypatch.setattr("os.urandom", lambda size: seed)
    assert dl.PrivateKey.generate().to_seed() == seed == bytes(range(32))
    monkeypatch.setattr("os.urandom", io.BytesIO(seed).read)  # It hands out `seed` itself.
    assert dl.PrivateKey.generate().to_seed() == seed == bytes(range(32))
    with pytest.raises(dl.Error, match="gave 0 bytes"):
        dl.PrivateKey.generate()


def test_pickles_name_no_private_module_and_those_of_the_first_release_load(key):
    public = key.public_key()
    for value in (public, key.params, dl.InvalidSignature("no", [3]), dl.InvalidKey("no")):
        assert b"._" not in pickle.dumps(value, 0).split(b"(V")[0]
    released = b"c__builtin__\ngetattr\n(cpydilithium\nPublicKey\nVfrom_bytes\ntR"
    released += pickle.dumps((key.params.name, public.to_bytes()), 0)[:-1] + b"R."
    assert pickle.loads(released) == public


def test_the_source_of_every_exported_class_can_be_shown():
    for value in map(vars(dl).get, dl.__all__):
        if isinstance(value, type):
            assert inspect.getsource(value).startswith(f"class {value.__name__}")


def test_workspaces_read_zero_after_every_call(backend, params):
    key = dl.PrivateKey.from_expanded_bytes(
        params, dl.PrivateKey.generate(params).to_expanded_bytes()
    )
    public, messages = key.public_key(), [b"secret"] * 11
    pools = [pool for name, pool in vars(key._key.suite).items() if name.startswith("for_")]
    signatures = key.sign_many(messages)
    for use in (
        lambda: dl.verify_many([public] * 11, signatures, messages),
        lambda: public.verify(key.sign(b"secret"), b"secret"),
        lambda: dl.PrivateKey.generate(params),
    ):
        use()
        assert not any(any(ffi.buffer(space.memory)[:]) for pool in pools for space in pool)
    assert len(pools) == 5
    assert all(pools)
