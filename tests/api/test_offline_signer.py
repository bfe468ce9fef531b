import copy
import ctypes
import gc
import hashlib
import io
import os
import pickle
import signal
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import pydilithium as dl
from pydilithium import reference
from pydilithium._core import ffi, lib
from pydilithium.hazmat import OfflineSigner
from pydilithium.reference import offline

from harness import toolchain

each_form = pytest.mark.parametrize("packed", [False, True], ids=["unpacked", "packed"])


@pytest.fixture
def small_key():
    return dl.PrivateKey.from_seed(dl.ML_DSA_44, bytes(32))


def stocked(key, capacity, packed=False):
    signer = OfflineSigner(key, capacity, packed=packed)
    signer.refill()
    return signer


def slots(signer):
    """A view of each slot, which keeps the stock's memory."""
    header, size = lib.dl_stock_header_bytes(signer.capacity), signer.nbytes // signer.capacity
    whole = memoryview(ffi.buffer(signer._stock.memory().lend()))
    return [whole[start : start + size] for start in range(header, len(whole), size)]


def is_wiped(slot):
    return slot.tobytes() == bytes(len(slot))


def identity(slot):
    """The start of a commitment, wherever in its slot that is aligned."""
    start = -int(ffi.cast("uintptr_t", ffi.from_buffer(slot))) % 64 + 64
    return slot[start : start + 32].tobytes()


@each_form
def test_signatures_verify_and_use_up_the_stock(backend, key, packed):
    signer = OfflineSigner(key, 300, packed=packed)
    assert (len(signer), signer.capacity) == (0, 300)
    signer.refill()
    assert len(signer) == 300
    for message, context in [(b"", b""), (bytearray(5000), b"context"), (b"x", bytes(255))]:
        before = len(signer)
        key.public_key().verify(signer.sign(message, context), message, context)
        assert len(signer) < before
    signer.refill()
    assert repr(signer) == f"<OfflineSigner {key.params} 300 of 300 in stock>"


def test_cryptography_accepts_the_signatures(small_key):
    from cryptography.hazmat.primitives.asymmetric import mldsa

    public = mldsa.MLDSA44PublicKey.from_public_bytes(small_key.public_key().to_bytes())
    public.verify(stocked(small_key, 100).sign(b"message", b"context"), b"message", b"context")


def test_the_signature_comes_from_a_commitment_of_the_model(small_key, monkeypatch):
    params, sk = reference.PARAMETER_SETS["ML-DSA-44"], small_key.to_expanded_bytes()
    rnd = hashlib.shake_128().digest(32 * 24)
    monkeypatch.setattr(os, "urandom", io.BytesIO(rnd + bytes(4096)).read)
    signature = stocked(small_key, 24).sign(b"")
    mu = small_key.public_key().mu_hasher().digest()
    oldest_first = (offline.commit(params, sk, rnd[32 * i :][:32]) for i in range(24))
    assert signature == offline.sign_mu(params, sk, mu, oldest_first)


@pytest.mark.parametrize("name", ["ML-DSA-65", "Dilithium3-AES"])
def test_a_stock_that_runs_out_falls_back_to_hedged_signing(backend, name):
    key = dl.PrivateKey.generate(name)
    signer, signatures = OfflineSigner(key, 1), set()
    for i in range(60):
        if i % 2:
            signer.refill()
        signatures.add(signer.sign(b"message"))
        assert len(signer) == 0
    assert len(signatures) == 60
    key.public_key().verify_many(signatures, [b"message"] * 60)


def test_70000_commitments_all_differ(small_key):
    signer, seen = OfflineSigner(small_key, 500, packed=True), set()
    for _ in range(140):
        signer.refill()
        seen.update(map(identity, slots(signer)))
        while len(signer):
            signer.sign(b"")
    assert len(seen) == 70_000


@each_form
def test_whatever_leaves_the_stock_is_wiped(backend, small_key, packed):
    signer = stocked(small_key, 203, packed)
    while len(signer):
        signer.sign(b"")
        assert sum(map(is_wiped, slots(signer))) == 203 - len(signer)


def test_threads_never_share_a_commitment(small_key):
    """One commitment gives one signature of a message, so a shared one would show as a repeat."""
    signer = stocked(small_key, 97)

    def work(number):
        if number % 5 == 0:
            signer.refill()
        return signer.sign(b"m")

    with ThreadPoolExecutor(8) as pool:
        signatures = list(pool.map(work, range(2000)))
    small_key.public_key().verify_many(signatures, [b"m"] * 2000)
    assert len(set(signatures)) == 2000
    assert sum(map(is_wiped, slots(signer))) == 97 - len(signer)
    signer.refill()
    assert len(signer) == len(set(map(identity, slots(signer)))) == 97


def test_an_interrupted_call_keeps_the_room_of_the_stock(small_key, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    signer = stocked(small_key, 20)
    with monkeypatch.context() as patch:
        patch.setattr(os, "urandom", interrupt)
        patch.setattr(type(signer._stock._pool), "append", interrupt)  # Just after C returns.
        for action in (lambda: signer.sign(b""), signer.refill):
            with pytest.raises(KeyboardInterrupt):
                action()
            assert sum(map(is_wiped, slots(signer))) == 20 - len(signer) > 0
    signer.refill()
    assert len(signer) == 20


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak of resident memory")
def test_an_empty_stock_stays_out_of_memory():
    program = """
import os, re, pydilithium as dl, pydilithium.hazmat
signer = dl.hazmat.OfflineSigner(dl.PrivateKey.generate(), 100_000)
child = os.fork()
signer.close()
os.write(1, re.search(rb"VmHWM:(.*)kB", open("/proc/self/status", "rb").read())[1])
os.waitpid(child, 0) if child else os._exit(0)
"""
    parent, child = map(int, toolchain.run(sys.executable, "-c", program).split())
    assert max(parent, child) < 600_000  # The stock has 1.3 GB; a sanitizer's shadow an eighth.


def test_a_wiped_commitment_never_signs(small_key):
    signer = stocked(small_key, 20)
    for slot in slots(signer):
        slot[:] = bytes(len(slot))
    with pytest.raises(dl.Error, match="wiped"):
        signer.sign(b"")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("hooks", [True, False], ids=["os.fork", "fork without hooks"])
def test_a_forked_child_finds_the_stock_empty(small_key, hooks):
    signer, public = stocked(small_key, 200), small_key.public_key()
    inherited = slots(signer)

    def child():
        assert set(map(is_wiped, inherited)) == {hooks}
        assert len(signer) == 0
        public.verify(signer.sign(b"child"), b"child")
        assert all(map(is_wiped, inherited))
        signer.refill()
        assert len(signer) == 200
        public.verify(signer.sign(b"child"), b"child")

    if (pid := os.fork() if hooks else ctypes.PyDLL(None).fork()) == 0:
        try:
            signal.alarm(60)
            child()
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(pid, 0)[1] == 0
    assert len(signer) == 200
    public.verify(signer.sign(b"parent"), b"parent")


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_it_cannot_be_duplicated(small_key, duplicate):
    with pytest.raises(TypeError, match="offline signer cannot be pickled or copied"):
        duplicate(stocked(small_key, 1))


@pytest.mark.parametrize("closed", ["signer", "key"])
def test_closing_frees_the_stock(small_key, closed):
    signer = stocked(small_key, 10)
    memory = weakref.ref(signer._stock.memory().lend())
    with signer if closed == "signer" else small_key:
        pass
    for action in (lambda: signer.sign(b""), signer.refill):
        with pytest.raises(ValueError, match=f"{closed} is closed"):
            action()
    gc.collect()
    assert (memory(), len(signer)) == (None, 0)


@pytest.mark.parametrize("action", [lambda signer: signer.sign(b""), OfflineSigner.refill])
def test_a_kept_traceback_holds_no_secret(small_key, monkeypatch, action):
    signer = OfflineSigner(small_key, 10)
    secrets = [
        weakref.ref(signer._stock.memory().lend()),
        weakref.ref(small_key._key.expansion().lend()),
    ]

    def fail(size):
        raise OSError("no randomness")

    monkeypatch.setattr(os, "urandom", fail)
    with pytest.raises(OSError, match="no randomness") as kept:
        action(signer)
    signer.close()
    small_key.close()
    assert [secret() for secret in secrets] == [None, None], kept


def test_the_size_of_the_stock(key):
    p = key.params
    w1, z_bits = 32 * p.k * (6 if p.k == 4 else 4), p.gamma1.bit_length()
    sizes = {False: 1024 * (p.k + p.l) + 256 * p.k + w1, True: 32 * z_bits * (p.k + p.l) + w1}
    for packed, size in sizes.items():
        assert OfflineSigner(key, 10, packed=packed).nbytes == 10 * (size + 127)


@pytest.mark.parametrize(
    ("capacity", "error"),
    [(0, ValueError), (-1, ValueError), (1.0, TypeError), (True, TypeError), (2**70, MemoryError)],
)
def test_a_bad_capacity(small_key, capacity, error):
    with pytest.raises(error, match="capacity"):
        OfflineSigner(small_key, capacity)


def test_bad_arguments_cost_no_stock(small_key):
    with pytest.raises(TypeError, match="key must be a PrivateKey"):
        OfflineSigner(small_key.public_key(), 1)
    signer = stocked(small_key, 10)
    with pytest.raises(TypeError, match="message must be bytes-like"):
        signer.sign("text")
    with pytest.raises(ValueError, match="at most 255 bytes"):
        signer.sign(b"", bytes(256))
    assert len(signer) == 10
    with pytest.raises(ValueError, match="no context string"):
        stocked(dl.PrivateKey.generate("Dilithium2"), 1).sign(b"", b"context")
