"""What lets one set of tests run on every backend, in this process or inside an emulator."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[2]

# Multiplies the number of random cases, and above 1 turns slices into whole runs.
DEPTH = int(os.environ.get("PYDILITHIUM_TEST_DEPTH", "1"))
# Cuts the slow suites down, for the gate on every change.
QUICK = bool(os.environ.get("PYDILITHIUM_TEST_QUICK"))
