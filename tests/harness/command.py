"""What the tests of the command line share."""

import sys
from pathlib import Path

import pydilithium as dl

COMMAND = [sys.executable, "-m", "pydilithium"]
PATIENCE = 120  # Seconds.
KEY = dl.PrivateKey.from_seed("ML-DSA-44", bytes(range(32)))
MESSAGE = b"line one\r\n\xff\0\n"


def read(name):
    return Path(name).read_bytes()
