"""This package and its peers behind one interface, for `compare.py` and for pytest-benchmark.

An operation, given a count, prepares that many inputs and returns a job. The job is what gets
timed: it does them all, can be run again, and returns how many succeeded. Signing is hedged, and
every message is 32 random bytes.
"""

import ctypes
import os
import shutil
import subprocess
import sys
import tomllib
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from importlib.metadata import version
from itertools import cycle, islice, starmap
from pathlib import Path
from time import process_time
from typing import Any

import wolfssl_peer

import pydilithium as dl

Job = Callable[[], int]
Operation = Callable[[int], Job]
Operations = dict[str, Operation]

LEVELS = 44, 65, 87
SINGLE = "keygen", "sign", "verify", "verify_from_bytes"
BATCHES = "sign_many", "verify_many"

HERE = Path(__file__).parent
AWS_LC, WOLFSSL = NATIVE = "AWS-LC", "wolfSSL"  # These are timed without Python.


@dataclass
class Contender:
    name: str
    """Without the version, so that saved benchmarks compare across releases."""
    version: str | None
    """None if it is not installed."""
    load: Callable[[int], Operations]
    """Takes the level."""
    offers: tuple[str, ...] = SINGLE


@dataclass
class Library:
    """A library's calls, with a key held where the operation allows."""

    keygen: Callable[[], object]
    sign: Callable[[bytes], bytes]
    verify: Callable[[bytes, bytes], object]
    verify_from_bytes: Callable[[bytes, bytes], object]


def messages(count: int) -> list[bytes]:
    return [os.urandom(32) for _ in range(count)]


def cpu_seconds() -> float:
    """A clock that other work on the machine hardly disturbs. It includes wolfSSL's programs."""
    return sum(wolfssl_peer.job_seconds) + process_time()


def _operations(library: Library) -> Operations:
    def each(function: Callable[..., object], arguments: list[Any]) -> Job:
        """A call fails by raising, or by returning False."""
        return lambda: len([None for result in starmap(function, arguments) if result is not False])

    pool = [(library.sign(message), message) for message in messages(128)]

    def verifying(function: Callable[..., object], count: int) -> Job:
        return each(function, list(islice(cycle(pool), count)))

    return {
        "keygen": lambda count: each(library.keygen, [()] * count),
        "sign": lambda count: each(library.sign, [(message,) for message in messages(count)]),
        "verify": partial(verifying, library.verify),
        "verify_from_bytes": partial(verifying, library.verify_from_bytes),
    }


def ours(backend: str, level: int) -> Operations:
    name = f"ML-DSA-{level}"
    with dl.backends.use(backend):
        key = dl.PrivateKey.generate(name)
    public = key.public_key()
    data = public.to_bytes()
    pool = messages(1024)
    signatures = key.sign_many(pool)

    def sign_many(count: int) -> Job:
        batch = messages(count)
        return lambda: len(key.sign_many(batch))

    def verify_many(count: int) -> Job:
        lists = [list(islice(cycle(each), count)) for each in (signatures, pool)]

        def job() -> int:
            public.verify_many(*lists)
            return count

        return job

    library = Library(
        lambda: dl.PrivateKey.generate(name).public_key().to_bytes(),
        key.sign,
        public.verify,
        lambda signature, message: dl.PublicKey.from_bytes(name, data).verify(signature, message),
    )
    operations = _operations(library) | {"sign_many": sign_many, "verify_many": verify_many}
    return on_backend(backend, operations)


def on_backend(backend: str, operations: Operations) -> Operations:
    def bound(operation: Operation, count: int) -> Job:
        job = operation(count)

        def run() -> int:
            with dl.backends.use(backend):
                return job()

        return run

    return {label: partial(bound, operation) for label, operation in operations.items()}


def cryptography(level: int) -> Operations:
    from cryptography.hazmat.primitives.asymmetric import mldsa

    generate = getattr(mldsa, f"MLDSA{level}PrivateKey").generate
    load = getattr(mldsa, f"MLDSA{level}PublicKey").from_public_bytes
    key = generate()
    data = key.public_key().public_bytes_raw()
    return _operations(
        Library(
            lambda: generate().public_key().public_bytes_raw(),
            key.sign,
            key.public_key().verify,
            lambda signature, message: load(data).verify(signature, message),
        )
    )


def pycryptodome(level: int) -> Operations:
    from Crypto.PublicKey import MLDSA
    from Crypto.Signature import mldsa

    params = getattr(MLDSA, f"ML_DSA_{level}")
    key = MLDSA.generate(param_set=params)
    verifier, data = mldsa.new(key.public_key()), key.pk
    return _operations(
        Library(
            lambda: MLDSA.generate(param_set=params).pk,
            mldsa.new(key).sign,
            lambda signature, message: verifier.verify(message, signature),
            lambda signature, message: mldsa.new(MLDSA.construct(param_set=params, pk=data)).verify(
                message, signature
            ),
        )
    )


def fast_mldsa(level: int) -> Operations:
    import fast_mldsa as fast

    scheme = getattr(fast, f"MlDsa{level}")
    public, key = scheme.key_gen()
    data = public.to_bytes()
    return _operations(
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
def _aws_lc_library() -> ctypes.CDLL:
    target = HERE.parent / "build" / "awslc"
    command = ["cargo", "build", "--quiet", "--release", "--target-dir", str(target)]
    subprocess.run(command, cwd=HERE / "awslc", check=True, timeout=1800)
    names = {"darwin": "libawslc_jobs.dylib", "win32": "awslc_jobs.dll"}
    library = ctypes.CDLL(str(target / "release" / names.get(sys.platform, "libawslc_jobs.so")))
    library.new_job.argtypes = ctypes.c_uint32, ctypes.c_char_p, ctypes.c_size_t
    library.new_job.restype = ctypes.c_void_p
    library.run_job.argtypes = library.free_job.argtypes = [ctypes.c_void_p]
    library.run_job.restype, library.free_job.restype = ctypes.c_size_t, None
    return library


def aws_lc(level: int) -> Operations:
    library = _aws_lc_library()

    def operation(name: str, count: int) -> Job:
        handle = library.new_job(level, name.encode(), count)
        job = partial(library.run_job, handle)
        weakref.finalize(job, library.free_job, handle)
        return job

    return {name: partial(operation, name) for name in SINGLE}


def _aws_lc_version() -> str | None:
    """It counts as installed if cargo is there to build it."""
    manifest = tomllib.loads((HERE / "awslc" / "Cargo.toml").read_text("utf-8"))
    return manifest["dependencies"]["aws-lc-rs"].lstrip("=") if shutil.which("cargo") else None


def wolfssl(level: int) -> Operations:
    run = wolfssl_peer.start(level)

    def operation(name: str, count: int) -> Job:
        return partial(run, name, count)

    return {name: partial(operation, name) for name in SINGLE}


def _package(name: str, module: str, load: Callable[[int], Operations]) -> Contender:
    """A release from before its ML-DSA module counts as not installed."""
    try:
        import_module(module)
        return Contender(name, version(name), load)
    except ImportError:
        return Contender(name, None, load)


# The first that is installed is the baseline of compare.py.
PEERS = [
    Contender(AWS_LC, _aws_lc_version(), aws_lc),
    Contender(WOLFSSL, wolfssl_peer.version(), wolfssl),
    _package("cryptography", "cryptography.hazmat.primitives.asymmetric.mldsa", cryptography),
    _package("pycryptodome", "Crypto.PublicKey.MLDSA", pycryptodome),
    _package("fast-mldsa", "fast_mldsa", fast_mldsa),
]


def contenders() -> list[Contender]:
    """Each backend of this CPU, then each peer that is installed."""
    backends = [
        Contender(f"pydilithium-{name}", dl.__version__, partial(ours, name), SINGLE + BATCHES)
        for name in dl.backends.available()
    ]
    return backends + [peer for peer in PEERS if peer.version]
