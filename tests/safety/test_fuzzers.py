"""A short seeded run of each fuzzer, or PYDILITHIUM_FUZZ_SECONDS of each."""

import os
import re
import sys
from pathlib import Path

import pytest

from harness import PROFILE, ROOT, toolchain
from harness.emulators import sanitized

FUZZERS = Path(__file__).with_name("fuzz")
RUNS = {"verify": 1000, "import": 500, "batch": 60}
SECONDS = os.environ.get("PYDILITHIUM_FUZZ_SECONDS")


def fuzz(command, runs, folder):
    """A failing input is left in the folder."""
    limit = f"-max_total_time={SECONDS}" if SECONDS else f"-runs={runs * PROFILE.repeats}"
    done = toolchain.attempt(
        *toolchain.FIXED_LAYOUT,
        *command,
        folder,
        "-seed=1",
        limit,
        "-timeout=60",
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT / "tests")},
        timeout=toolchain.TIME_LIMIT + int(SECONDS or 0),
        errors="replace",
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    summary = re.search(r"#(\d+)\s+DONE\s+cov: (\d+).*\n.*", done.stderr)
    print(summary[0])
    assert int(summary[1]) >= runs
    assert int(summary[2]) > 100, "the code is not instrumented"


@pytest.mark.parametrize("name", RUNS)
def test_the_core(name, tmp_path):
    objects = sanitized.objects(sanitized.CONTRACTS, FUZZERS / f"{name}.c")
    program = toolchain.link(
        "clang", name, objects, [*sanitized.WITH_CONTRACTS, "-fsanitize=fuzzer"]
    )
    # One edit that is refused hides the others, so a single signature gets few.
    fuzz(
        [program, f"-max_len={128 if name == 'batch' else 16}", "-len_control=0"],
        RUNS[name],
        tmp_path,
    )


def test_the_key_loaders(tmp_path):
    fuzz([sys.executable, FUZZERS / "key_files.py"], 3000, tmp_path)
