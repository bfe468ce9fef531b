"""How the package scales: batch size, Ctrl-C, long messages, import time and memory."""

import argparse
import hashlib
import os
import signal
import subprocess
import sys
import threading
import time
import timeit
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain
from pathlib import Path
from statistics import median

import pydilithium as dl

from markdown_table import print_table
from peers import messages

ROUNDS = 9
KEY = dl.PrivateKey.from_seed("ML-DSA-65", bytes(32))

Rows = Iterator[tuple[str, str]]


def seconds(work: Callable[[], object]) -> float:
    """Of CPU time, which other work on the machine disturbs less than it does the clock."""
    return timeit.timeit(work, number=1, timer=time.process_time)


@cache
def batch(operation: str, count: int) -> Callable[..., object]:
    """The batch repeats 1000 messages, so that a million of them need little memory."""
    pool = messages(1000)
    if operation == "sign_many":
        return partial(KEY.sign_many, pool * (count // 1000))
    lists = [each * (count // 1000) for each in (KEY.sign_many(pool), pool)]
    return partial(KEY.public_key().verify_many, *lists)


def batch_sizes(largest: int) -> Rows:
    for operation in ("sign_many", "verify_many"):
        for count in (10**power for power in range(4, largest + 1)):
            each = seconds(batch(operation, count)) / count
            yield f"`{operation}` of {count:,}", f"{1e6 * each:.1f} µs each"


def interruption() -> Rows:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
    for threads in (1, 2):
        work = batch("sign_many", 10**6)
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        start = time.perf_counter()
        try:
            work(threads=threads)
        except KeyboardInterrupt:
            delay = time.perf_counter() - start - 0.5
            yield f"Ctrl-C stops `sign_many(threads={threads})` in", f"{1e3 * delay:.0f} ms"


def long_messages() -> Rows:
    message = os.urandom(2**25)
    for backend in dl.backends.available():
        with dl.backends.use(backend):
            key = dl.PrivateKey.generate()
        ratios = [
            seconds(lambda: hashlib.shake_256(message).digest(64))
            / seconds(partial(key.sign, message))
            for _ in range(ROUNDS)
        ]
        label = f"Signing 32 MiB on `{backend}`, beside `hashlib.shake_256`"
        yield label, f"{median(ratios):.2f} times as fast"


def import_time() -> Rows:
    program = "from time import process_time as t; s = t(); import pydilithium; print(t() - s)"
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    run = partial(subprocess.check_output, [sys.executable, "-c", program], env=environment)
    yield "`import pydilithium`", f"{1e3 * median(float(run()) for _ in range(ROUNDS)):.1f} ms"


def resident_kib() -> int:
    """On Linux. tracemalloc would miss the expansions, which CFFI allocates."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") // 1024


def memory() -> Rows:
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
        "A public key that has not verified": partial(public, used=False),
        "A public key that has verified": partial(public, used=True),
        "A private key that has signed": private,
    }
    held: list[object] = []
    for name, make in makers.items():
        make()
        before = resident_kib()
        held += (make() for _ in range(2000))
        yield name, f"{(resident_kib() - before) / 2000:.1f} KiB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--largest", type=int, default=5, help="the largest batch's power of ten; 6 needs 4 GB"
    )
    sizes = batch_sizes(parser.parse_args().largest)
    print_table(
        [f"ML-DSA-65 on `{dl.backends.current()}`", "Result"],
        chain(memory(), import_time(), long_messages(), interruption(), sizes),
    )
