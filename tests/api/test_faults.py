"""When something around the package goes wrong, it raises, and the key stays usable."""

import os
import signal
import sys
import threading
import tracemalloc
from contextlib import contextmanager, suppress

import pytest

import pydilithium as dl
from pydilithium._native import memory
from pydilithium.hazmat import OfflineSigner

from harness import PROFILE, systems, toolchain


@contextmanager
def meanwhile(action):
    """Repeats the action in another thread."""
    stop = threading.Event()

    def repeat():
        while not stop.is_set():
            action()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        sys.setswitchinterval(interval)


def failing(error):
    def fail(*arguments):
        raise error

    return fail


def test_a_failing_random_source(key, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "urandom", failing(OSError("no entropy")))
        for use in (
            dl.PrivateKey.generate,
            lambda: key.sign(b""),
            lambda: key.sign_many([b""] * 3),
        ):
            with pytest.raises(OSError, match="no entropy"):
                use()
    key.public_key().verify(key.sign(b"m"), b"m")


@pytest.mark.parametrize("excess", [-1, 1])
def test_a_random_source_that_gives_the_wrong_length(key, monkeypatch, excess):
    signer = OfflineSigner(key, 5)
    monkeypatch.setattr(os, "urandom", lambda size: bytes(size + excess))
    for use in (
        dl.PrivateKey.generate,
        lambda: key.sign(b""),
        lambda: key.sign_many([b""] * 3),
        lambda: key.to_private_der(password="x"),
        lambda: signer.sign(b""),
        signer.refill,
    ):
        with pytest.raises(dl.Error, match="urandom, gave"):
            use()
    assert len(signer) == 0


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="this system has no interval timer")
def test_no_interrupt_is_lost_and_none_shrinks_a_stock():
    program = """
import signal, sys, pydilithium as dl
from pydilithium.hazmat import OfflineSigner
lost = []
sys.unraisablehook = lost.append
signal.signal(signal.SIGALRM, signal.default_int_handler)
signer = OfflineSigner(dl.PrivateKey.generate("ML-DSA-44"), 20)
for n in range(2000):
    try:
        signal.setitimer(signal.ITIMER_REAL, 1e-6 * (1 + n % 401))
        while not lost:
            with dl.PrivateKey.generate("ML-DSA-44") as key:
                key.sign(b"m")
            signer.sign(b"m")
            signer.refill()
    except KeyboardInterrupt:
        pass
signer.refill()
print(len(lost), len(signer))
"""
    assert toolchain.run(sys.executable, "-c", program).split() == ["0", "20"]


def test_an_interrupt_halfway_through_close_still_closes(monkeypatch):
    key = dl.PrivateKey.generate("ML-DSA-44")
    key.prepare()

    def close_and_interrupt(secret):
        monkeypatch.undo()
        secret.close()
        raise KeyboardInterrupt

    monkeypatch.setattr(memory.Secret, "close", close_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        key.close()
    with pytest.raises(ValueError, match="closed"):
        key.sign(b"m")


def test_a_failing_allocation(key, monkeypatch):
    signature = dl.PrivateKey.from_seed(key.params, key.to_seed()).sign(b"m")
    with monkeypatch.context() as patch:
        patch.setattr(memory, "_allocate_plain", failing(MemoryError()))
        patch.setattr(memory, "_allocate_secret", lambda size: memory.ffi.NULL)
        for use in (lambda: key.sign(b"m"), lambda: key.public_key().verify(signature, b"m")):
            with pytest.raises(MemoryError):
                use()
    key.public_key().verify(key.sign(b"m"), b"m")


def test_a_stream_that_raises_halfway(key):
    def broken():
        yield b"half"
        raise OSError("disk gone")

    with pytest.raises(OSError, match="disk gone"):
        key.sign_stream(broken())
    key.public_key().verify(key.sign_stream([b"m"]), b"m")


def test_a_message_that_is_rewritten_is_signed_as_one_of_its_states(backend):
    """Equality with a deterministic signature shows that mask and challenge had one mu."""
    key, message = dl.PrivateKey.generate("ML-DSA-44"), bytearray(5000)
    expected = {key.sign(bytes(4999) + bytes([n]), deterministic=True) for n in (0, 1)}

    def flip():
        message[-1] ^= 1

    with meanwhile(flip):
        signed = {key.sign(message, deterministic=True) for _ in range(200)}
        signed.update(key.sign_many([message] * 20, deterministic=True))
    assert signed <= expected


def test_a_message_that_is_resized_is_signed_at_one_of_its_sizes():
    key, message = dl.PrivateKey.generate("ML-DSA-44"), bytearray(10)
    expected = {key.sign(bytes(size), deterministic=True) for size in (10, 10**5)}

    def resize():
        with suppress(BufferError):
            message[:] = bytes(10 if len(message) > 10 else 10**5)

    with meanwhile(resize):
        for _ in range(50):
            assert key.sign(message, deterministic=True) in expected
            assert set(key.sign_many([message] * 3, deterministic=True)) <= expected


def test_close_while_another_thread_signs():
    for _ in range(30):
        key, signatures, signing = dl.PrivateKey.generate(), [], threading.Event()

        def sign(key=key, signatures=signatures, signing=signing):
            with suppress(ValueError):
                signatures.append(key.sign(b"m"))
                signing.set()

        with meanwhile(sign):
            assert signing.wait(60)
            key.close()
        key.public_key().verify_many(signatures, [b"m"] * len(signatures))


@systems.posix
def test_fork_while_threads_sign():
    program = """
import os, signal, threading, warnings, pydilithium as dl
warnings.simplefilter("ignore", DeprecationWarning)
key, busy = dl.PrivateKey.generate(), True
def sign():
    while busy:
        key.sign_many([b"m"] * 9)
thread = threading.Thread(target=sign)
thread.start()
for _ in range(10):
    child = os.fork()
    signal.alarm(60)
    signature = key.sign(b"m")
    key.public_key().verify(signature, b"m")
    os.write(1, signature[:16].hex().encode() + b"\\n")
    if not child:
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
busy = False
"""
    assert len(set(toolchain.run(sys.executable, "-c", program, timeout=120).split())) == 20


def test_memory_stays_flat():
    def use():
        key = dl.PrivateKey.generate("ML-DSA-44")
        key.public_key().verify(key.sign(b"m"), b"m")

    use()
    tracemalloc.start()
    for _ in range(2000 * PROFILE.repeats):
        use()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 20_000
