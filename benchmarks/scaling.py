"""How the package scales: batch size, Ctrl-C, long messages, import time and memory."""

import hashlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import median

import pydilithium as dl

from peers import messages, seconds

ROUNDS = 9
KEY = dl.PrivateKey.from_seed("ML-DSA-65", bytes(32))


@cache
def batch(operation: str, count: int) -> Callable[..., object]:
    """The batch repeats 1000 messages, so that a million of them need little memory."""
    pool = messages(1000)
    if operation == "sign_many":
        return partial(KEY.sign_many, pool * (count // 1000))
    lists = [each * (count // 1000) for each in (KEY.sign_many(pool), pool)]
    return partial(KEY.public_key().verify_many, *lists)


def batch_sizes() -> None:
    for operation in ("sign_many", "verify_many"):
        times = (1e6 * seconds(batch(operation, 10**n)) / 10**n for n in (4, 5, 6))
        print(f"{operation}, µs an item at 10^4, 10^5, 10^6:", *(f"{t:.1f}" for t in times))


def interruption() -> None:
    for threads in (1, 2):
        work = batch("sign_many", 10**6)
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        start = time.perf_counter()
        try:
            work(threads=threads)
        except KeyboardInterrupt:
            delay = time.perf_counter() - start - 0.5
            print(f"Ctrl-C stops sign_many(threads={threads}) in {1e3 * delay:.0f} ms")


def long_messages() -> None:
    message = os.urandom(2**25)
    for backend in dl.backends.available():
        with dl.backends.use(backend):
            key = dl.PrivateKey.generate()
        ratios = [
            seconds(lambda: hashlib.shake_256(message).digest(64))
            / seconds(partial(key.sign, message))
            for _ in range(ROUNDS)
        ]
        print(
            f"{backend}: signing 32 MiB is {median(ratios):.2f} times as fast as hashlib hashes it"
        )


def import_time() -> None:
    program = "from time import perf_counter as t; s = t(); import pydilithium; print(t() - s)"
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    run = partial(subprocess.check_output, [sys.executable, "-c", program], env=environment)
    print(f"import: {1e3 * median(float(run()) for _ in range(ROUNDS)):.1f} ms")


def resident_kib() -> int:
    """On Linux. tracemalloc would miss the expansions, which CFFI allocates."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") // 1024


def memory() -> None:
    """It runs first, while there is no freed memory to reuse."""
    data, signature = KEY.public_key().to_bytes(), KEY.sign(b"")

    def public(*, used: bool) -> object:
        key = dl.PublicKey.from_bytes("ML-DSA-65", bytearray(data))
        if used:
            key.verify(signature, b"")
        return key

    def private() -> object:
        key = dl.PrivateKey.generate()
        key.sign(b"")
        return key

    makers = {
        "new public key": partial(public, used=False),
        "used public key": partial(public, used=True),
        "used private key": private,
    }
    held: list[object] = []
    for name, make in makers.items():
        make()
        before = resident_kib()
        held += (make() for _ in range(2000))
        print(f"{name}, ML-DSA-65: {(resident_kib() - before) / 2000:.1f} KiB")


if __name__ == "__main__":
    print(f"backend: {dl.backends.current()}")
    for report in (memory, interruption, long_messages, import_time):
        report()
    batch_sizes()
