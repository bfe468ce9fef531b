"""Marks for tests that need more than every operating system has."""

import os
import sys

import pytest

POSIX = os.name == "posix"

posix = pytest.mark.skipif(
    not POSIX, reason="needs POSIX links, modes, pipes, signals, terminals or processes"
)
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, or any bytes in a name")
