"""Signing and verifying many rows, with the Keccak lanes filled across them.

`columns` and `arrow` recognise what can be read in place, and `cells` and `encodings` convert the
rest. `windows` reads a batch a part at a time, and `runner` spreads each part over threads. The key
classes import this on first use.
"""

from .runner import Runner
from .signing import sign_all
from .verifying import Verification

__all__ = ["Runner", "Verification", "sign_all"]
