"""This package and its rivals behind one interface.

A contender maps each operation that it has to a timer: given a count, that returns mean seconds.
Signing is hedged, and every message is 32 random bytes.
"""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from time import perf_counter
from typing import Any

import pydilithium as dl

Timer = Callable[[int], float]
Timers = dict[str, Timer]

HERE = Path(__file__).parent
AWS_LC = "AWS-LC"


@dataclass
class Library:
    """A library's calls, with a key held where the operation allows."""

    keygen: Callable[[], object]
    sign: Callable[[bytes], bytes]
    verify: Callable[[bytes, bytes], object]
    verify_from_bytes: Callable[[bytes, bytes], object]


def messages(count: int) -> list[bytes]:
    return [os.urandom(32) for _ in range(count)]


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def _timers(library: Library) -> Timers:
    def each(function: Callable[..., object], arguments: list[Any]) -> float:
        start = perf_counter()
        for one in arguments:
            function(*one)
        return (perf_counter() - start) / len(arguments)

    pool = [(library.sign(message), message) for message in messages(128)]

    def verifying(function: Callable[..., object], count: int) -> float:
        return each(function, [pool[i % len(pool)] for i in range(count)])

    return {
        "keygen": lambda count: each(library.keygen, [()] * count),
        "sign": lambda count: each(library.sign, [(message,) for message in messages(count)]),
        "verify": partial(verifying, library.verify),
        "verify_from_bytes": partial(verifying, library.verify_from_bytes),
    }


def ours(backend: str, level: int) -> Timers:
    name = f"ML-DSA-{level}"
    with dl.backends.use(backend):
        key = dl.PrivateKey.generate(name)
    public = key.public_key()
    data = public.to_bytes()
    pool = messages(1024)
    signatures = key.sign_many(pool)

    def verify_many(count: int) -> float:
        lists = [[each[i % len(pool)] for i in range(count)] for each in (signatures, pool)]
        return seconds(partial(public.verify_many, *lists)) / count

    def on_backend(timer: Timer, count: int) -> float:
        with dl.backends.use(backend):
            return timer(count)

    library = Library(
        lambda: dl.PrivateKey.generate(name).public_key().to_bytes(),
        key.sign,
        public.verify,
        lambda signature, message: dl.PublicKey.from_bytes(name, data).verify(signature, message),
    )
    timers = _timers(library) | {
        "sign_many": lambda count: seconds(partial(key.sign_many, messages(count))) / count,
        "verify_many": verify_many,
    }
    return {operation: partial(on_backend, timer) for operation, timer in timers.items()}


def cryptography(level: int) -> Timers:
    from cryptography.hazmat.primitives.asymmetric import mldsa

    generate = getattr(mldsa, f"MLDSA{level}PrivateKey").generate
    load = getattr(mldsa, f"MLDSA{level}PublicKey").from_public_bytes
    key = generate()
    data = key.public_key().public_bytes_raw()
    return _timers(
        Library(
            lambda: generate().public_key().public_bytes_raw(),
            key.sign,
            key.public_key().verify,
            lambda signature, message: load(data).verify(signature, message),
        )
    )


def pycryptodome(level: int) -> Timers:
    from Crypto.PublicKey import MLDSA
    from Crypto.Signature import mldsa

    params = getattr(MLDSA, f"ML_DSA_{level}")
    key = MLDSA.generate(param_set=params)
    verifier, data = mldsa.new(key.public_key()), key.pk
    return _timers(
        Library(
            lambda: MLDSA.generate(param_set=params).pk,
            mldsa.new(key).sign,
            lambda signature, message: verifier.verify(message, signature),
            lambda signature, message: mldsa.new(MLDSA.construct(param_set=params, pk=data)).verify(
                message, signature
            ),
        )
    )


def fast_mldsa(level: int) -> Timers:
    import fast_mldsa as fast

    scheme = getattr(fast, f"MlDsa{level}")
    public, key = scheme.key_gen()
    data = public.to_bytes()
    return _timers(
        Library(
            lambda: scheme.key_gen()[0].to_bytes(),
            key.sign,
            public.verify,
            lambda signature, message: fast.VerificationKey.from_bytes(data).verify(
                signature, message
            ),
        )
    )


@cache
def _aws_lc_timer() -> Callable[[int, bytes, int], float]:
    target = HERE.parent / "build" / "awslc"
    command = ["cargo", "build", "--quiet", "--release", "--target-dir", str(target)]
    subprocess.run(command, cwd=HERE / "awslc", check=True)
    names = {"darwin": "libawslc_timer.dylib", "win32": "awslc_timer.dll"}
    library = ctypes.CDLL(str(target / "release" / names.get(sys.platform, "libawslc_timer.so")))
    library.time_operation.argtypes = ctypes.c_uint32, ctypes.c_char_p, ctypes.c_size_t
    library.time_operation.restype = ctypes.c_double
    return library.time_operation


def aws_lc(level: int) -> Timers:
    operations = "keygen", "sign", "verify", "verify_from_bytes"
    return {name: partial(_aws_lc_timer(), level, name.encode()) for name in operations}


def contenders() -> dict[str, Callable[[int], Timers]]:
    found: dict[str, Callable[[int], Timers]] = {
        f"pydilithium {backend}": partial(ours, backend) for backend in dl.backends.available()
    }
    if shutil.which("cargo"):
        found[AWS_LC] = aws_lc
    else:
        print(f"cargo is missing, so {AWS_LC} is left out.\n")
    for name, make in [
        ("cryptography", cryptography),
        ("pycryptodome", pycryptodome),
        ("fast-mldsa", fast_mldsa),
    ]:
        found[f"{name} {version(name)}"] = make
    return found
