"""Checks of numeric arguments."""

from __future__ import annotations

import operator
from numbers import Real
from typing import SupportsIndex


def integer(value: SupportsIndex, what: str, low: int, high: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{what} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if number < low or (high is not None and number > high):
        limits = f"at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{what} must be {limits}, not {number}")
    return number


def real(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{what} must be a number, not {type(value).__name__}")
    return float(value)


def probability(value: float, what: str, example: str = "0.99") -> float:
    if not 0 < real(value, what) < 1:
        raise ValueError(
            f"{what} must lie strictly between 0 and 1, such as {example}, not {value}"
        )
    return float(value)
