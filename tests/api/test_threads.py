import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pydilithium as dl

from harness import toolchain


def test_many_threads_share_a_key_from_its_first_use(backend):
    messages = [bytes([n]) for n in range(8)]
    expected = dl.PrivateKey.from_seed("ML-DSA-65", bytes(32)).sign_many(
        messages, deterministic=True
    )
    start = threading.Barrier(len(messages))

    def use(key, message):
        start.wait()
        signature = key.sign(message, deterministic=True)
        key.public_key().verify(signature, message)
        return signature

    with ThreadPoolExecutor(len(messages)) as pool:
        for _ in range(25):
            key = dl.PrivateKey.from_seed("ML-DSA-65", bytes(32))
            assert list(pool.map(use, [key] * len(messages), messages)) == expected


def test_python_runs_while_c_signs():
    """With forced switches put off, the other thread can run only if a call lets go of the GIL."""
    key, message = dl.PrivateKey.generate(), bytes(2**24)
    key.prepare()
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        other.start()
        go.set()
        for _ in range(100):
            if not ran:
                key.sign(message, deterministic=True)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_a_batch_may_run_after_the_main_thread_has_returned():
    program = """
import threading, pydilithium as dl
def work():
    threading.main_thread().join()
    print(len(dl.PrivateKey.generate().sign_many([b"m"] * 20, threads=2)))
threading.Thread(target=work).start()
"""
    assert toolchain.run(sys.executable, "-c", program) == "20\n"


def test_the_largest_set_fits_a_64_kib_stack():
    program = """
import threading, pydilithium as dl
def work(*names):
    for backend in dl.backends.available():
        for name in names:
            with dl.backends.use(backend):
                key = dl.PrivateKey.generate(name)
                key = dl.PrivateKey.from_expanded_bytes(name, key.to_expanded_bytes())
            key.public_key().verify(key.sign(b"m"), b"m")
            key.public_key().verify_many(key.sign_many([b"m"] * 9), [b"m"] * 9)
    print(*names)
work("ML-DSA-44")  # For the imports: CPython 3.15's parser needs more than this stack.
try:
    threading.stack_size(64 * 1024)
except ValueError:  # The C library's minimum on Arm.
    threading.stack_size(128 * 1024)
threading.Thread(target=work, args=("ML-DSA-87", "Dilithium5-AES")).start()
"""
    assert toolchain.run(sys.executable, "-c", program) == "ML-DSA-44\nML-DSA-87 Dilithium5-AES\n"
