"""How the environment picks a profile, and that a backend which cannot run is a visible skip."""

import sys

import pytest

from pydilithium._native import selection

from harness import ROOT, profiles, targets, toolchain


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, profiles.DEFAULT),
        ({"PYDILITHIUM_TEST_PROFILE": "full"}, profiles.FULL),
    ],
)
def test_the_environment_picks_a_profile(environment, expected):
    assert profiles.chosen(environment) is expected


def test_an_unknown_profile_is_refused():
    with pytest.raises(ValueError, match="must be default or full, not 'quick'"):
        profiles.chosen({"PYDILITHIUM_TEST_PROFILE": "quick"})


@pytest.mark.skipif(selection.BUILT == ["portable"], reason="this machine has one backend")
def test_a_backend_that_cannot_run_is_named():
    best = selection.BUILT[0]
    program = """
import sys, pytest
from pydilithium._native import selection
selection.FEATURES = 0
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", "tests/core/test_backend.py", "-k", "asked"]))
"""
    printed = toolchain.run(sys.executable, "-c", program, cwd=ROOT)
    assert f"NOT RUN ON THIS CPU {best}: it lacks" in printed
    assert f"] this CPU cannot run {best}" in printed
    assert f"1 passed, {len(selection.BUILT) - 1} skipped" in printed


@pytest.mark.skipif(selection.BUILT == ["portable"], reason="this machine has one backend")
@pytest.mark.parametrize("form", ["{}", "sanitized:{}", "wine:{}", "wine:{}/msvc-branches"])
def test_each_target_on_this_cpu_is_skipped_with_its_backend(form, monkeypatch):
    monkeypatch.setattr(selection, "FEATURES", 0)
    assert targets.skip_unless_runnable(form.format(selection.BUILT[0]))
    assert not targets.skip_unless_runnable(form.format("portable"))
