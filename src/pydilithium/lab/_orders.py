"""The work that the checks cost, in any order and with any early exit."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from ._arguments import integer, real
from ._display import Displayed, Table
from ._parameters import AnyParameters, N, known_check, polynomials
from ._records import Sample
from ._summary import Summary, normal_quantile
from ._theory import Theory, theory

DEFAULT_ORDER = ("r0", "z", "ct0", "hint")
_PRODUCTS = {"z": 1.0, "r0": 1.0, "ct0": 1.0, "hint": 0.0}
_EXITS = ("never", "check", "polynomial")


def _is_possible(order: Sequence[str]) -> bool:
    return order.index("hint") > max(order.index("r0"), order.index("ct0"))


ORDERS = tuple(filter(_is_possible, permutations(DEFAULT_ORDER)))


@dataclass(frozen=True, repr=False)
class Work(Displayed):
    """The mean cost of the checks. The mask, A·y and the hashes are the same in every order.

    Attributes:
        params: The parameters.
        order: All four checks, in the order that they are made.
        early_exit: Where an attempt may stop, as given to `lab.work`.
        polynomials: For each check, the polynomials that it gets through in an attempt.
        per_attempt: The cost of an attempt's checks.
        per_signature: The cost of a signature's checks.
        interval: The confidence interval of `per_attempt` after a replay, and None by theory.
    """

    params: AnyParameters
    order: tuple[str, ...]
    early_exit: str | int
    polynomials: dict[str, float]
    per_attempt: float
    per_signature: float
    interval: tuple[float, float] | None

    def _table(self) -> Table:
        rows = [[f"polynomials of {name}", f"{n:.3f}"] for name, n in self.polynomials.items()]
        rows.append(["cost per attempt", f"{self.per_attempt:.3f}"])
        if self.interval:
            rows.append(["its interval", "{:.3f} to {:.3f}".format(*self.interval)])
        rows.append(["cost per signature", f"{self.per_signature:.3f}"])
        title = f"{self.params}: {', '.join(self.order)}; early exit: {self.early_exit}"
        return Table(title, ["", "replayed" if self.interval else "theory"], rows)


def _complete(order: Sequence[str]) -> tuple[str, ...]:
    if isinstance(order, str) or not isinstance(order, Sequence):
        raise TypeError(f"order must be a sequence such as ('z', 'r0'), not {type(order).__name__}")
    named = tuple(map(known_check, order))
    if len(set(named)) < len(named):
        raise ValueError(f"order names a check twice: {named}")
    whole = named + tuple(check for check in DEFAULT_ORDER if check not in named)
    if not _is_possible(whole):
        raise ValueError("hint must come after r0 and ct0, since it is made from both")
    return whole


def _prices(costs: Mapping[str, float] | None) -> dict[str, float]:
    if costs is not None and not isinstance(costs, Mapping):
        raise TypeError(f"costs must map checks to numbers, not be {type(costs).__name__}")
    prices = dict(_PRODUCTS)
    for check, cost in (costs or {}).items():
        if not 0 <= real(cost, f"the cost of {known_check(check)}") < math.inf:
            raise ValueError(f"the cost of {check} must be finite and not negative, not {cost}")
        prices[check] = float(cost)
    return prices


def _block(early_exit: str | int, size: int) -> int:
    """How many of a check's `size` coefficients are computed between chances to stop."""
    if isinstance(early_exit, str):
        if early_exit not in _EXITS:
            raise ValueError(
                f"early_exit must be {', '.join(map(repr, _EXITS))} or a number of coefficients, "
                f"not {early_exit!r}"
            )
        return N if early_exit == "polynomial" else size
    if N % integer(early_exit, "early_exit", 1, N):
        raise ValueError(f"a block must divide {N} coefficients, and {early_exit} does not")
    return int(early_exit)


def _predict(
    expected: Theory, order: tuple[str, ...], early_exit: str | int, prices: dict[str, float]
) -> Work:
    counts, reached = {}, 1.0
    for check in order:
        size = N * polynomials(expected.params, check)
        block = _block(early_exit, size)
        blocks = sum(expected.p(check, start) for start in range(0, size, block))
        counts[check] = reached * blocks * block / N
        reached *= 1 if early_exit == "never" else expected.p(check)
    cost = sum(prices[check] * counts[check] for check in order)
    per_signature = cost * expected.expected_attempts
    return Work(expected.params, order, early_exit, counts, cost, per_signature, None)


def _replay(
    sample: Sample,
    order: tuple[str, ...],
    early_exit: str | int,
    prices: dict[str, float],
    quantile: float,
) -> Work:
    counts, costs = {}, np.zeros(len(sample._records))
    reached = np.ones(len(costs), bool)
    for name in order:
        check, size = sample.check(name), N * polynomials(sample.params, name)
        block = _block(early_exit, size)
        done = reached * np.where(check.passed, size, (check.first // block + 1) * block) / N
        counts[name] = float(done.mean())
        costs += prices[name] * done
        if early_exit != "never":
            reached &= check.passed
    cost = float(costs.mean())
    reach = quantile * float(costs.std(ddof=1)) / len(costs) ** 0.5 if len(costs) > 1 else math.inf
    interval = cost - reach, cost + reach
    return Work(
        sample.params, order, early_exit, counts, cost, cost * sample.mean_attempts, interval
    )


def work(
    source: AnyParameters | str | Sample,
    order: Sequence[str] = DEFAULT_ORDER,
    *,
    early_exit: str | int = "polynomial",
    costs: Mapping[str, float] | None = None,
    confidence: float = 0.99,
) -> Work:
    """Counts what an order of the four checks costs. The mask, A·y and the hashes are left out.

    Args:
        source: Parameters, for the cost by theory, or a `Sample`, on which the order is replayed.
        order: Checks that it leaves out follow as r0, z, ct0, hint. The hint must come after r0 and
            ct0, since it is made from both.
        early_exit: An attempt stops `"never"`, after a failed `"check"` or `"polynomial"`, or after
            a block of this many coefficients, which must divide 256.
        costs: The price of one polynomial of each check. By default a product with c costs 1, and
            the hint 0.
        confidence: That of the interval of a replay.

    Returns:
        The cost of an attempt and of a signature.

    Raises:
        TypeError: The source is a `Summary`, which has no attempts to replay.
        ValueError: The order, the exit, a cost or the confidence is impossible.
    """
    whole, prices, quantile = _complete(order), _prices(costs), normal_quantile(confidence)
    if isinstance(source, Summary):
        raise TypeError("a summary has no attempts to replay; sample without summary=True")
    if isinstance(source, Sample):
        return _replay(source, whole, early_exit, prices, quantile)
    return _predict(theory(source), whole, early_exit, prices)


def best_order(
    source: AnyParameters | str | Sample,
    *,
    early_exit: str | int = "polynomial",
    costs: Mapping[str, float] | None = None,
) -> Work:
    """Finds the cheapest of the eight possible orders of the checks.

    Args:
        source: Parameters or a `Sample`, as for `lab.work`.
        early_exit: As for `lab.work`.
        costs: As for `lab.work`.

    Returns:
        The `Work` of that order.

    Raises:
        TypeError: The source is a `Summary`.
        ValueError: The exit or a cost is impossible.
    """
    candidates = (work(source, order, early_exit=early_exit, costs=costs) for order in ORDERS)
    return min(candidates, key=lambda candidate: round(candidate.per_attempt, 12))
