"""Why signing restarts, how often, and what each optimisation saves.

`methods`, `sign` and `verify` need only the core. What needs `pip install 'pydilithium[lab]'` is
loaded on first use, and says so if a package is missing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._extras import require
from ._methods import methods, sign, verify
from ._parameters import ROUND_2, CustomParameters

if TYPE_CHECKING:
    from . import kernels, plot
    from ._attempts import Check, Values
    from ._cases import RejectionCase, rejection_cases
    from ._orders import Work, best_order, work
    from ._records import Sample, Trace
    from ._responses import Dependence, Responses, responses
    from ._sampling import sample, simulate
    from ._security import Attack, Security, security
    from ._signatures import DecodedSignature, decode_signature
    from ._storage import load
    from ._summary import Estimate, Summary
    from ._sweep import Row, Sweep, sweep
    from ._theory import Theory, theory
    from ._trace import trace

__all__ = [
    "ROUND_2",
    "Attack",
    "Check",
    "CustomParameters",
    "DecodedSignature",
    "Dependence",
    "Estimate",
    "RejectionCase",
    "Responses",
    "Row",
    "Sample",
    "Security",
    "Summary",
    "Sweep",
    "Theory",
    "Trace",
    "Values",
    "Work",
    "best_order",
    "decode_signature",
    "kernels",
    "load",
    "methods",
    "plot",
    "rejection_cases",
    "responses",
    "sample",
    "security",
    "sign",
    "simulate",
    "sweep",
    "theory",
    "trace",
    "verify",
    "work",
]

_HOMES = {
    "Attack": "_security",
    "Check": "_attempts",
    "DecodedSignature": "_signatures",
    "Dependence": "_responses",
    "Estimate": "_summary",
    "RejectionCase": "_cases",
    "Responses": "_responses",
    "Row": "_sweep",
    "Sample": "_records",
    "Security": "_security",
    "Summary": "_summary",
    "Sweep": "_sweep",
    "Theory": "_theory",
    "Trace": "_records",
    "Values": "_attempts",
    "Work": "_orders",
    "best_order": "_orders",
    "decode_signature": "_signatures",
    "kernels": "kernels",
    "load": "_storage",
    "plot": "plot",
    "rejection_cases": "_cases",
    "responses": "_responses",
    "sample": "_sampling",
    "security": "_security",
    "simulate": "_sampling",
    "sweep": "_sweep",
    "theory": "_theory",
    "trace": "_trace",
    "work": "_orders",
}

if not TYPE_CHECKING:  # A type checker would take it to supply every misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = require(f"{__name__}.{_HOMES[name]}", f"lab.{name}")
        return module if name == _HOMES[name] else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
