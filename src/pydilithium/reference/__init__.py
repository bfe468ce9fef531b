"""ML-DSA and Dilithium Round 3.1 in plain Python: the oracle for every kernel.

It follows FIPS 204 algorithm by algorithm and uses the standard library alone. It is slow and
makes no attempt at constant time, so keep real keys out of it.

A polynomial is a list of 256 integers, and a vector is a list of polynomials.
"""

from . import (
    check_orders,
    early_evaluation,
    encoding,
    offline,
    pspm,
    reductions,
    ring,
    rounding,
    sampling,
    small_ntt,
    transforms,
    xof,
)
from .params import PARAMETER_SETS, Params
from .scheme import (
    Attempt,
    attempts,
    format_message,
    format_prehashed,
    keygen,
    message_representative,
    sign,
    sign_mu,
    verify,
    verify_mu,
)

__all__ = [
    "PARAMETER_SETS",
    "Attempt",
    "Params",
    "attempts",
    "check_orders",
    "early_evaluation",
    "encoding",
    "format_message",
    "format_prehashed",
    "keygen",
    "message_representative",
    "offline",
    "pspm",
    "reductions",
    "ring",
    "rounding",
    "sampling",
    "sign",
    "sign_mu",
    "small_ntt",
    "transforms",
    "verify",
    "verify_mu",
    "xof",
]
