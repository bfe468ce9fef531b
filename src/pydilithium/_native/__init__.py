"""The only importer of the C extension. Every length that C trusts is checked here.

`rows` and `batches`, and `stock` for offline signing, are imported by those who need them.
"""

from . import selection
from .buffers import DROPS_ZEROS, borrow, byte_view, copy_bytes, exact_bytes, holds_numbers
from .memory import Secret, allocate, random_bytes
from .selection import current_suite
from .signing import SigningKey
from .suite import (
    DETERMINISTIC,
    EXTERNAL_MU,
    MU_SIZE,
    OK,
    PARAMETERS,
    RND_SIZE,
    SEED_SIZE,
    Suite,
    failure,
)
from .verifying import VerifyingKey, refusal

__all__ = [
    "DETERMINISTIC",
    "DROPS_ZEROS",
    "EXTERNAL_MU",
    "MU_SIZE",
    "OK",
    "PARAMETERS",
    "RND_SIZE",
    "SEED_SIZE",
    "Secret",
    "SigningKey",
    "Suite",
    "VerifyingKey",
    "allocate",
    "borrow",
    "byte_view",
    "copy_bytes",
    "current_suite",
    "exact_bytes",
    "failure",
    "holds_numbers",
    "random_bytes",
    "refusal",
    "selection",
]
