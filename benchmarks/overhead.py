"""What Python adds to a call: its time, less that of the same machine code in a C loop.

It needs gcc or clang. Each figure is the median over pairs of short rounds.
"""

import os
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import thread_time
from timeit import Timer
from typing import Any

from cffi import FFI

import pydilithium as dl
from pydilithium._core import ffi, lib
from pydilithium._handles import signing_key, verifying_key
from pydilithium._native import allocate

HERE = Path(__file__).resolve().parent
ROUNDS, CALLS = 400, 32
DECLARATIONS = """
void repeat_generate(void *, void *, void *, void *, const char *, void *, size_t);
size_t repeat_sign(void *, void *, void *, void *, void *, size_t);
size_t repeat_verify(void *, void *, const char *, void *, const char *, void *, size_t);
"""


def compile_loops(folder: str) -> Any:
    library, loader = Path(folder, "loops.so"), FFI()
    flags = ["-O2", "-shared", "-fPIC", f"-I{HERE.parent / 'csrc'}", "-o", library]
    subprocess.run([os.environ.get("CC", "cc"), *flags, HERE / "overhead.c"], check=True)
    loader.cdef(DECLARATIONS)
    return loader.dlopen(str(library))


def report(label: str, in_python: Timer, in_c: Callable[[int], int | None]) -> None:
    assert not in_c(1), f"{label} failed in C"
    whole = Timer(partial(in_c, CALLS), timer=thread_time)
    rounds = [(in_python.timeit(CALLS), whole.timeit(1)) for _ in range(ROUNDS)]
    base, added = median(c for _, c in rounds), median(python - c for python, c in rounds)
    print(f"  {label:12}{1e6 * base / CALLS:7.2f} {1e6 * added / CALLS:+6.2f}")


def measure(loops: Any, name: str) -> None:
    key, message = dl.PrivateKey.from_seed(name, bytes(32)), bytes(32)
    public, signature = key.public_key(), key.sign(message, deterministic=True)
    data, suite = public.to_bytes(), signing_key(key).suite
    timer = partial(Timer, timer=thread_time, globals=locals() | {"dl": dl, "os": os})
    secret, held = signing_key(key).expansion().lend(), verifying_key(public).prepare()
    outputs = allocate(suite.signature_size), allocate(suite.private_key_size)
    fresh = allocate(suite.public_expansion_size)
    spaces = [pool[-1].memory for pool in (suite.for_keys, suite.for_sign, suite.for_verify)]
    generate, sign, verify = (
        partial(getattr(loops, f"repeat_{each}"), ffi.addressof(lib, f"dl_{each}"), suite.pointer)
        for each in ("generate", "sign", "verify")
    )
    print(name)
    report(
        "keygen",
        timer("dl.PrivateKey.generate(name).public_key().to_bytes()"),
        lambda count: generate(*outputs, os.urandom(32 * count), spaces[0], count),
    )
    report(
        "sign",
        timer("key.sign(message, deterministic=True)"),
        partial(sign, secret, outputs[0], spaces[1]),
    )
    report(
        "verify",
        timer("public.verify(signature, message)"),
        partial(verify, ffi.NULL, held, signature, spaces[2]),
    )
    report(
        "from bytes",
        timer("dl.PublicKey.from_bytes(name, data).verify(signature, message)"),
        partial(verify, data, fresh, signature, spaces[2]),
    )


def main() -> None:
    print(f"µs in C on {dl.PrivateKey.generate().backend}, and what Python adds")
    with tempfile.TemporaryDirectory() as folder:
        loops = compile_loops(folder)
        for level in 44, 65, 87:
            measure(loops, f"ML-DSA-{level}")
    draw = median(Timer(partial(os.urandom, 32), timer=thread_time).repeat(ROUNDS, CALLS)) / CALLS
    print(f"os.urandom takes {1e6 * draw:.2f}. That is part of keygen's, and hedging adds it too.")


if __name__ == "__main__":
    main()
