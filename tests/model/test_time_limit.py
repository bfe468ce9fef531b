"""A subprocess that hangs fails its test."""

import subprocess
import sys

import pytest

from harness import toolchain
from harness.calls import LEVELS, call
from harness.remote import Piped

HANG = [sys.executable, "-c", "import time; time.sleep(60)"]


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(toolchain, "TIME_LIMIT", 0.1)


def test_a_command_is_stopped():
    with pytest.raises(subprocess.TimeoutExpired):
        toolchain.run(*HANG)


def test_a_piped_runner_is_stopped():
    with pytest.raises(subprocess.TimeoutExpired), Piped(HANG, None) as runner:
        runner.one(call("backend", LEVELS[0]))
