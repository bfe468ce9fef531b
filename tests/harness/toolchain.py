"""Builds the core with the project's own flags, for programs other than the extension."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import build_plan
from . import PROFILE, ROOT

RUNNER = Path(__file__).with_name("runner")
CACHE = (ROOT / "build" / "cache").resolve()
# With these, one set of objects serves programs and the extension.
SHARED_FLAGS = ("-fPIC",)
# The start of a command. Sanitizers' runtimes crash where the kernel randomises more address bits
# than they expect.
FIXED_LAYOUT = ("setarch", "--addr-no-randomize")
# Seconds that a subprocess may take, so that a hang fails its test.
TIME_LIMIT = 600 * PROFILE.repeats


def require(program, package):
    if not shutil.which(program):
        pytest.fail(f"{program} is missing: install the Debian package {package}", pytrace=False)
    return program


def attempt(*command, **options):
    """Returns the finished process with its output, whatever its exit status."""
    defaults = {"capture_output": True, "text": True, "timeout": TIME_LIMIT}
    return subprocess.run(list(map(str, command)), **defaults | options)


def run(*command, **options):
    """Returns the command's output, or fails with what it printed."""
    done = attempt(*command, **options)
    assert done.returncode == 0, f"{' '.join(done.args)}\n{done.stdout}{done.stderr}"
    return done.stdout


def leaving_out(words):
    """Arguments with which pytest deselects each test whose name has one of the words."""
    return ["-k", " and ".join(f"not {word}" for word in words)]


@contextmanager
def time_limit(process):
    """Around an exchange with a running process: kills it if late, which ends a read or write."""
    late = threading.Event()

    def kill():
        late.set()
        process.kill()

    timer = threading.Timer(TIME_LIMIT, kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if late.is_set():
            raise subprocess.TimeoutExpired(process.args, TIME_LIMIT)


def cached(name, key, make):
    """The file or folder that make(path) wrote for this key. Test processes take turns at it."""
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:20]
    path = CACHE / f"{digest}-{name}"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with (CACHE / f"{digest}.lock").open("w") as lock:
            if os.name == "posix":  # Elsewhere two processes may both do the work.
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                draft = path.with_name(f"{os.getpid()}-{path.name}")
                make(draft)
                draft.replace(path)
    return path


@cache
def _version(compiler):
    with tempfile.TemporaryDirectory() as scratch:  # zig leaves an a.o where it is asked.
        return run(*compiler.split(), "--version", cwd=scratch)


def compile_each(compiler, sources, flags=()):
    """An object for each source. `flags` come last, so they win.

    Paths are relative, so that a copy of the tree can share the cache.
    """
    folders = {build_plan.ROOT, RUNNER, *(source.parent for source in sources)}
    headers = {
        folder: b"".join(map(Path.read_bytes, sorted(folder.rglob("*.h")))) for folder in folders
    }
    shared = hashlib.sha256(headers[build_plan.ROOT] + headers[RUNNER]).digest()
    includes = [f"-I{folder.relative_to(ROOT)}" for folder in (build_plan.ROOT, RUNNER)]
    forced = [Path(path).read_bytes() for flag, path in pairwise(flags) if flag == "-include"]

    def compile_one(source):
        own = build_plan.flags(source) if source.is_relative_to(build_plan.ROOT) else ["-O2"]
        command = [*compiler.split(), *own, *build_plan.STRICT_WARNINGS, *flags, *includes]
        command += ["-c", os.path.relpath(source, ROOT)]
        texts = headers[source.parent], source.read_bytes(), *forced
        key = command, _version(compiler), shared, *texts
        return cached(f"{source.stem}.o", key, lambda path: run(*command, "-o", path, cwd=ROOT))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def compile_all(compiler, machine, flags=(), extra_sources=()):
    """Objects for the core and the extra sources."""
    return compile_each(compiler, [*build_plan.sources(machine), *extra_sources], flags)


def link(compiler, name, objects, flags=(), script=None):
    command = [*compiler.split(), *objects, *flags, *(["-T", script] if script else [])]
    key = command, script and script.read_bytes()
    return cached(name, key, lambda path: run(*command, "-o", path))
