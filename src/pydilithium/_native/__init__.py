"""The only importer of the C extension. Every length that C trusts is checked here.

`rows` and `batches`, and `stock` for offline signing, are imported by those who need them.

Keys and secrets are made by functions, and their classes have no `__init__`: calling one costs
CPython about twice as much, and a key generation makes two such objects.
"""

from . import selection
from .buffers import DROPS_ZEROS, borrow, byte_view, copy_bytes, exact_bytes, holds_numbers
from .memory import Secret, allocate, random_bytes
from .selection import current_suite
from .signing import SigningKey, key_from_expanded, key_from_seed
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
from .verifying import VerifyingKey, refusal, verifying_key_of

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
    "key_from_expanded",
    "key_from_seed",
    "random_bytes",
    "refusal",
    "selection",
    "verifying_key_of",
]
