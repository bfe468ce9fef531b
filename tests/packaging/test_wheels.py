"""From the source to an installed package, outside the checkout."""

import os
import re
import sys
import zipfile
from itertools import product
from pathlib import Path

import pytest
import yaml

import pydilithium as dl

from harness import PROFILE, ROOT, toolchain
from harness.conda import conda

KNOWN_ANSWERS = Path(__file__).with_name("known_answers.py")
TOOLS = Path(sys.executable).parent
# Requests to conda-forge. With none, the CPython is this one.
OLDEST, NEWEST, FREE_THREADED = "python=3.11", "python=3.15", "python-freethreading"
INSTALLATIONS = [(None, False)]
if PROFILE.other_pythons:
    INSTALLATIONS += product([OLDEST, NEWEST, FREE_THREADED], [False, True])


def known_answers(python, requirement, folder):
    toolchain.run(python, "-m", "venv", folder / "venv")
    programs = folder / "venv" / "bin"
    toolchain.run(programs / "pip", "install", requirement, cwd=folder)
    assert toolchain.run(programs / "pydilithium", "--version", cwd=folder).count(dl.__version__)
    printed = toolchain.run(programs / "python", "-Werror", KNOWN_ANSWERS, cwd=folder)
    print(toolchain.run(programs / "python", "-VV"), printed)
    assert printed.startswith(f"known answers pass on {' '.join(dl.backends.available())} with")
    return printed


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist, and the wheel that is built from it and then repaired."""
    folder = tmp_path_factory.mktemp("dist")
    toolchain.run(TOOLS / "pyproject-build", "--outdir", folder, ROOT)
    (sdist,), (wheel,) = folder.glob("*.tar.gz"), folder.glob("*.whl")
    environment = os.environ | {"PATH": f"{TOOLS}:{os.environ['PATH']}"}
    toolchain.run(
        "auditwheel", "repair", "--wheel-dir", folder / "repaired", wheel, env=environment
    )
    (repaired,) = folder.glob("repaired/*.whl")
    return sdist, repaired


@pytest.mark.parametrize("module", ["_core", "_lab", "_lists"])
def test_the_wheel_is_small_and_exports_one_symbol(built, module, tmp_path):
    _, wheel = built
    print(wheel.name, wheel.stat().st_size)
    assert "-cp311-abi3-manylinux" in wheel.name
    assert wheel.stat().st_size < 10**6
    with zipfile.ZipFile(wheel) as archive:
        assert "pydilithium/py.typed" in archive.namelist()
        extension = archive.extract(f"pydilithium/{module}.abi3.so", tmp_path)
    exported = toolchain.run(
        "nm", "--dynamic", "--defined-only", "--format=just-symbols", extension
    )
    assert exported.split() == [f"PyInit_{module}"]
    toolchain.run(TOOLS / "abi3audit", "--strict", wheel)


@pytest.mark.parametrize(("request_", "from_git"), INSTALLATIONS)
def test_the_installed_package_signs(built, request_, from_git, tmp_path):
    """The abi3 wheel does not serve free-threaded CPython, so pip builds one from the sdist."""
    sdist, wheel = built
    free_threaded = request_ == FREE_THREADED
    requirement = f"git+{ROOT.as_uri()}" if from_git else sdist if free_threaded else wheel
    printed = known_answers(conda(request_) if request_ else sys.executable, requirement, tmp_path)
    assert ("without the GIL" in printed) == free_threaded


def test_pypi_would_take_the_distributions(built):
    printed = toolchain.run(TOOLS / "twine", "--no-color", "check", "--strict", *built)
    assert printed.count("PASSED") == 2


def test_the_workflows_are_well_formed_and_safe():
    workflows = sorted(ROOT.glob(".github/workflows/*.yml"))
    assert workflows
    toolchain.run(conda("actionlint", "actionlint"), *workflows)
    toolchain.run(TOOLS / "zizmor", "--offline", "--strict-collection", *workflows)


@pytest.mark.parametrize(("tag", "status"), [(f"v{dl.__version__}", 0), ("v0.0.1", 1), ("v", 1)])
def test_a_release_stops_unless_its_tag_is_the_version(built, tag, status, tmp_path):
    release = yaml.safe_load((ROOT / ".github/workflows/release.yml").read_text())
    (script,) = (step["run"] for step in release["jobs"]["sdist"]["steps"] if "if" in step)
    (tmp_path / "dist").symlink_to(built[0].parent)
    environment = os.environ | {"GITHUB_REF_NAME": tag}
    done = toolchain.attempt("bash", "-ec", script, cwd=tmp_path, env=environment)
    assert done.returncode == status


def test_the_changelog_starts_with_this_version():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.findall(r"^## (\S+)", changelog, re.MULTILINE)[0] == dl.__version__


@pytest.mark.parametrize(
    ("system", "machines", "tags"),
    [
        ("linux", ["x86_64", "aarch64", "s390x"], ["manylinux", "musllinux"]),
        ("macos", ["x86_64", "arm64"], ["macosx"]),
        ("windows", ["AMD64", "ARM64"], ["win"]),
    ],
)
def test_each_platform_gets_an_abi3_and_a_free_threaded_wheel(built, system, machines, tags):
    options = ["--print-build-identifiers", "--platform", system, "--archs", ",".join(machines)]
    assert set(toolchain.run(TOOLS / "cibuildwheel", *options, built[0]).split()) == {
        f"{python}-{tag}_{machine.lower()}"
        for python in ("cp311", "cp314t", "cp315t")
        for tag in tags
        for machine in machines
    }
