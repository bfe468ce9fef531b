"""Builds the core with the project's own flags, for programs other than the extension."""

import hashlib
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import build_plan
from . import ROOT

RUNNER = Path(__file__).with_name("runner")


def require(program, package):
    if not shutil.which(program):
        pytest.fail(f"{program} is missing: install the Debian package {package}", pytrace=False)
    return program


def run(*command, **options):
    """Returns the command's output, or fails with what it printed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{' '.join(done.args)}\n{done.stdout}{done.stderr}"
    return done.stdout


def cached(name, key, make):
    """The file that make(path) wrote for this key. Test processes may race for it."""
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:20]
    path = ROOT / "build" / "cache" / f"{digest}-{name}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{os.getpid()}-{path.name}")
        make(draft)
        draft.replace(path)
    return path


def compile_all(compiler, machine, flags=(), extra_sources=()):
    """Objects for the core and the extra sources. `flags` come last, so they win."""
    headers = [*build_plan.ROOT.rglob("*.h"), *RUNNER.rglob("*.h")]
    state = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(headers))).digest()

    def compile_one(source):
        own = build_plan.flags(source) if source.is_relative_to(build_plan.ROOT) else ["-O2"]
        command = [*compiler.split(), *own, *build_plan.STRICT_WARNINGS, *flags]
        command += [f"-I{build_plan.ROOT}", f"-I{RUNNER}", "-c", source]
        key = command, state, source.read_bytes()
        return cached(f"{source.stem}.o", key, lambda path: run(*command, "-o", path))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, [*build_plan.sources(machine), *extra_sources]))


def link(compiler, name, objects, flags=()):
    command = [*compiler.split(), *objects, *flags]
    return cached(name, command, lambda path: run(*command, "-o", path))
