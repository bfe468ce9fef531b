"""The tests catch each bug of mutants.toml, without the public vectors."""

import os
import re
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from harness import PROFILE, ROOT, targets, toolchain

MUTANTS = tomllib.loads(Path(__file__).with_name("mutants.toml").read_text())


def failures(folder, target, path, right, wrong, test):
    """Runs the test in a copy of the tree. A build that breaks is not a failure but an error."""
    for name in ("csrc", "tests"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "pyproject.toml", folder)
    toolchain.CACHE.mkdir(parents=True, exist_ok=True)
    (folder / "build").symlink_to(toolchain.CACHE.parent)
    source = folder / "csrc" / path
    source.write_text(source.read_text().replace(right, wrong))

    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYDILITHIUM_")}
    command = [sys.executable, "-m", "pytest", "-qx", f"tests/{test}", f"--target={target}"]
    done = toolchain.attempt(*command, cwd=folder, env=environment)
    assert not re.search(r"ERROR at setup|: error: ", done.stdout), done.stdout
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return re.findall(r"^FAILED (\S+)", done.stdout, re.MULTILINE)


CHOSEN = [
    (target, mutant)
    for target, mutants in MUTANTS.items()
    for mutant in mutants[: PROFILE.mutants_per_target]
]
# Without its mutant, each test must pass.
CONTROLS = list(dict.fromkeys((target, mutant[-1]) for target, mutant in CHOSEN))


def on(target, argument, name):
    marks = targets.skip_unless_runnable(target)
    return pytest.param(target, argument, id=f"{target}: {name}", marks=marks)


@pytest.mark.parametrize(
    ("target_name", "mutant"), [on(target, mutant, mutant[0]) for target, mutant in CHOSEN]
)
def test_it_is_caught(target_name, mutant, tmp_path):
    assert failures(tmp_path, target_name, *mutant[1:])


@pytest.mark.parametrize(
    ("target_name", "test"), [on(target, test, test) for target, test in CONTROLS]
)
def test_a_harmless_change_is_not(target_name, test, tmp_path):
    change = "kernels/portable/sampling.c", "candidate < DL_Q", "candidate <= DL_Q - 1"
    assert not failures(tmp_path, target_name, *change, test)


def test_every_mutant_still_applies():
    for mutants in MUTANTS.values():
        for name, path, right, _, _ in mutants:
            assert (ROOT / "csrc" / path).read_text().count(right) == 1, name
