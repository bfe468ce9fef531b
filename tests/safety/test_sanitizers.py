"""The Python API on sanitized builds of the extension, which must also report a planted fault."""

import os
import platform
import sys
from pathlib import Path

import pytest

from harness import PROFILE, ROOT, extension, toolchain
from harness.calls import LEVELS, call
from harness.emulators import sanitized
from harness.remote import END_OF_CALLS, Remote


def python(site, runtime, *arguments):
    environment = {
        "PYTHONPATH": str(site),
        "PYTHONMALLOC": "malloc",
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",  # CPython frees little at exit.
        "TSAN_OPTIONS": "halt_on_error=1",
    }
    preload = ["env", f"LD_PRELOAD={runtime}"]
    command = [*toolchain.FIXED_LAYOUT, *preload, sys.executable, *arguments]
    return toolchain.attempt(*command, env=os.environ | environment, cwd=ROOT)


def runtime_of(compiler, name):
    return Path(toolchain.run(compiler, f"-print-file-name={name}").strip()).resolve(strict=True)


def under_asan(*arguments):
    flags = [*sanitized.WITH_CONTRACTS, "-shared-libsan"]
    site = extension.site("clang", sanitized.objects(sanitized.CONTRACTS), flags)
    runtime = runtime_of("clang", f"libclang_rt.asan-{platform.machine()}.so")
    return python(site, runtime, *arguments)


def under_tsan(*arguments):
    flags = ["-fsanitize=thread", *toolchain.SHARED_FLAGS, "-O1"]
    site = extension.site("gcc", sanitized.instrumented("gcc", flags), flags)
    return python(site, runtime_of("gcc", "libtsan.so"), *arguments)


def require_passing(run, *arguments):
    # What a sanitizer prints before it exits must not be captured.
    done = run("-m", "pytest", "-q", "-p", "no:cacheprovider", "--capture=sys", *arguments)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    "names",
    [
        ["keys", "signing", "streams", "backends"],
        ["batches", "faults", "methods", "offline_signer"],
        ["rows", "verify_each"],
    ],
    ids="-".join,
)
def test_the_api_under_asan_and_ubsan(names):
    # The sanitizer's malloc stays locked in a child if another thread was in it at the fork.
    left_out = toolchain.leaving_out((*PROFILE.sanitized_api_without, "fork_while_threads"))
    require_passing(under_asan, *left_out, *(f"tests/api/test_{name}.py" for name in names))


def test_threads_under_tsan():
    require_passing(
        under_tsan, "tests/api", "-k", "share_a_key or close_while or threads_never or threads_may"
    )


PRELUDE = """
import threading, pydilithium as dl
from pydilithium._native import memory, selection
suite = selection.current_suite("ML-DSA-44")
key = dl.PrivateKey.generate("ML-DSA-44")
"""


def test_a_workspace_that_is_too_short_is_reported():
    program = "suite.for_sign.append(memory.Workspace(9000, 2420)); key.sign(b'')"
    done = under_asan("-c", PRELUDE + program)
    assert "AddressSanitizer: heap-buffer-overflow" in done.stderr


def test_a_workspace_that_two_threads_share_is_reported():
    program = """
key.prepare()
suite.for_sign += [suite.for_sign.take()] * 2
for _ in range(2):
    threading.Thread(target=key.sign, args=[bytes(2**22)]).start()
"""
    assert "ThreadSanitizer: data race" in under_tsan("-c", PRELUDE + program).stderr


@pytest.mark.parametrize(
    ("request_", "report"),
    [
        (call("ntt", LEVELS[0], 2, [5] * 256), b"broken contract in portable's ntt"),
        (
            call("add_exceeds", LEVELS[0], [2**31 - 1] * 256, [9] * 256, 0, 4, 1),
            b"integer overflow",
        ),
    ],
    ids=["range", "overflow"],
)
def test_input_outside_a_contract_is_reported(request_, report):
    record = Remote("portable").record(request_) + END_OF_CALLS
    command = [*toolchain.FIXED_LAYOUT, sanitized.runner()]
    assert report in toolchain.attempt(*command, input=record, text=False).stderr
