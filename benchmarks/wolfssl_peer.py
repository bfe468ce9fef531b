"""Builds `wolfssl/jobs.c` on wolfSSL's source, which cargo fetches, and talks to that program."""

import atexit
import json
import os
import platform
import shutil
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path

VERSION, CRATE, CRATE_VERSION = "5.9.4", "wolfssl-sys", "5.3.0"
OURS = Path(__file__).resolve().parent / "wolfssl"
TARGET = OURS.parent.parent / "build" / "wolfssl"
SOURCES = (
    *("cpuid.c", "hash.c", "memory.c", "random.c", "wc_port.c"),
    *("sha256.c", "sha256_asm.S", "sha3.c", "sha3_asm.S", "wc_mldsa.c", "wc_mldsa_asm.S"),
)
MANIFEST = f"""
package = {{ name = "fetch", edition = "2021" }}
lib = {{ path = "unused.rs" }}
dependencies = {{ {CRATE} = "={CRATE_VERSION}" }}
"""

# The CPU seconds of each job so far, which this process's own clock does not see.
job_seconds: list[float] = []


def version() -> str | None:
    """It counts as installed if cargo is there to fetch it, and its assembly can run."""
    suits = (platform.system(), platform.machine()) == ("Linux", "x86_64")
    return VERSION if suits and shutil.which("cargo") else None


def _source() -> Path:
    TARGET.mkdir(parents=True, exist_ok=True)
    (TARGET / "Cargo.toml").write_text(MANIFEST)
    command = ["cargo", "metadata", "--quiet", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command, cwd=TARGET, timeout=600))["packages"]
    (manifest,) = (each["manifest_path"] for each in packages if each["name"] == CRATE)
    return Path(manifest).with_name("wolfssl-src")


@cache
def _program() -> Path:
    source, program = _source(), TARGET / "jobs"
    files = [OURS / "jobs.c", *(source / "wolfcrypt" / "src" / name for name in SOURCES)]
    flags = ["-O3", "-DWOLFSSL_USER_SETTINGS", f"-I{OURS}", f"-I{source}"]
    subprocess.run([os.environ.get("CC", "cc"), *flags, *files, "-o", program], check=True)
    return program


def start(level: int) -> Callable[[str, int], int]:
    """A function that runs an operation so many times, and returns how many succeeded."""
    process = subprocess.Popen(
        [_program(), str(level)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(process.communicate)

    def run(operation: str, count: int) -> int:
        print(operation, count, file=process.stdin, flush=True)
        succeeded, seconds = process.stdout.readline().split()
        job_seconds.append(float(seconds))
        return int(succeeded)

    run("verify", 0)  # Waits until it is ready.
    return run
