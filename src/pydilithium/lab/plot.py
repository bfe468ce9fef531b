"""Plots of samples beside their theory. Each draws on `ax`, or on new Axes, and returns them.

Theory takes the colour of the style's text, and data one that shows on light and dark alike.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal

from ._extras import needed_by

with needed_by("lab.plot"):
    import matplotlib.pyplot as plt
    import numpy as np
    from matplotlib.axes import Axes
    from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter
    from numpy.typing import ArrayLike

from ._orders import ORDERS, work
from ._parameters import CHECKS, AnyParameters, N, polynomials
from ._records import Sample
from ._summary import Summary
from ._theory import theory

__all__ = ["attempts", "first_failures", "hint_weights", "norms", "orders", "outcomes", "stock"]

# From Okabe and Ito's palette for colour-blind readers.
_BLUE, _ORANGE, _GREEN, _PINK = _COLOURS = "#2E8BC9", "#E69F00", "#009E73", "#CC79A7"
_RED = "#D55E00"
_LINE_STYLES = "-", "--", "-.", ":"


def _axes(ax: Axes | None, title: object, x: str, y: str) -> Axes:
    if ax is None:
        ax = plt.subplots(figsize=(6.4, 3.6), layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
    ax.set(title=str(title), xlabel=x, ylabel=y)
    return ax


def _summary(result: Sample | Summary) -> Summary:
    if not isinstance(result, Sample | Summary):
        raise TypeError(f"this plot takes a Sample or a Summary, not {type(result).__name__}")
    return result.summary() if isinstance(result, Sample) else result


def _require_sample(sample: Sample) -> None:
    if not isinstance(sample, Sample):
        raise TypeError(f"this plot takes a Sample, with its attempts, not {type(sample).__name__}")


def _source(result: Sample | Summary) -> str:
    return "simulated" if result.simulated else "measured"


def _draw_theory(ax: Axes, x: ArrayLike, y: ArrayLike, style: str = ".-") -> None:
    ax.plot(x, y, style, color=plt.rcParams["text.color"], linewidth=1, label="theory")


def _percentages(ax: Axes, legend: Literal["best", "upper left"] = "best") -> Axes:
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc=legend)
    return ax


def attempts(result: Sample | Summary, *, ax: Axes | None = None) -> Axes:
    """How many attempts a signature takes, out to where 99.9% are finished."""
    summary = _summary(result)
    expected = theory(summary.params)
    last = expected.attempts_needed(0.999)
    shares = summary.attempt_counts[1 : last + 1] / len(summary)
    ax = _axes(ax, summary.params, "attempts", "share of signatures")
    ax.bar(np.arange(len(shares)) + 1, shares, color=_BLUE, label=_source(summary))
    _draw_theory(ax, np.arange(last) + 1, expected.attempts_distribution(last)[1:])
    return _percentages(ax)


def outcomes(result: Sample | Summary, *, ax: Axes | None = None) -> Axes:
    """Which checks fail together."""
    summary = _summary(result)
    counts = summary.outcome_counts
    seen = sorted(
        map(int, np.flatnonzero(counts)), key=lambda outcome: (outcome > 0, -counts[outcome])
    )
    labels = [
        " + ".join(c for bit, c in enumerate(CHECKS) if outcome >> bit & 1) for outcome in seen
    ]
    shares = counts[seen] / counts.sum()
    ax = _axes(ax, summary.params, "share of attempts", "failed checks")
    colours = [_BLUE if outcome else _GREEN for outcome in seen]
    bars = ax.barh([label or "none: accepted" for label in labels], shares, color=colours)
    ax.bar_label(bars, [f"{share:.2%}" for share in shares], padding=3)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set(xlim=(0, 1.2 * shares.max()), ylim=(len(seen) - 0.5, -0.5))
    return ax


def hint_weights(result: Sample | Summary, *, ax: Axes | None = None) -> Axes:
    """The hint's weight against omega, among attempts that passed r0 and ct0."""
    summary = _summary(result)
    counts, omega = summary.hint_weight_counts, summary.params.omega
    seen = np.flatnonzero(counts)
    weights = np.arange(seen[0], seen[-1] + 1)
    ax = _axes(ax, summary.params, "hint weight (coefficients)", "share of attempts")
    ax.bar(weights, counts[weights] / counts.sum(), width=1, color=_BLUE, label=_source(summary))
    _draw_theory(ax, weights, theory(summary.params).hint_weights()[weights], "-")
    ax.axvline(omega + 0.5, color=_RED, linestyle="--")
    ax.annotate(f" ω = {omega}", (omega + 0.5, 0.5), xycoords=ax.get_xaxis_transform(), color=_RED)
    ax.margins(y=0.4)  # Room for the legend.
    return _percentages(ax, legend="upper left")


def norms(sample: Sample, check: str = "z", *, ax: Axes | None = None) -> Axes:
    """How far the norm of z, r0 or ct0 lies from its bound, without the lowest 1%."""
    _require_sample(sample)
    if check == "hint":
        return hint_weights(sample, ax=ax)
    results = sample.check(check)
    margins = results.norm - results.bound
    low, high = int(np.quantile(margins, 0.01)), int(margins.max())
    width = max(1, (high - low) // 60)
    edges = width * np.arange(low // width, high // width + 2)  # One of them is the bound.
    shares = np.histogram(margins, edges)[0] / len(margins)
    label = f"norm of {check} minus its bound, {results.bound}"
    ax = _axes(ax, sample.params, label, f"share of attempts, in bins of {width}")
    for side, colour, name in ((edges[:-1] < 0, _BLUE, "passes"), (edges[:-1] >= 0, _RED, "fails")):
        if side.any():
            ax.bar(edges[:-1][side], shares[side], width, align="edge", color=colour, label=name)
    ax.xaxis.set_major_formatter(EngFormatter(sep=""))
    return _percentages(ax)


def first_failures(sample: Sample, check: str = "r0", *, ax: Axes | None = None) -> Axes:
    """The polynomial in which a check first fails, which is where an early exit stops."""
    _require_sample(sample)
    first, expected = sample.check(check).first, theory(sample.params)
    if check == "hint":
        first = first[sample.r0.passed & sample.ct0.passed]
    count = polynomials(sample.params, check)
    shares = np.bincount(first[first >= 0] // N, minlength=count) / len(first)
    ax = _axes(ax, sample.params, f"first failing polynomial of {check}", "share of attempts")
    ax.bar(range(count), shares, color=_BLUE, label=_source(sample))
    _draw_theory(ax, range(count), -np.diff([expected.p(check, N * i) for i in range(count + 1)]))
    return _percentages(ax)


def stock(
    sources: Iterable[AnyParameters | str | Sample | Summary], *, ax: Axes | None = None
) -> Axes:
    """The share of signatures that a stock of attempts finishes: lines by theory, dots measured."""
    single = isinstance(sources, str) or not isinstance(sources, Iterable)
    ax = _axes(ax, "", "attempts in stock", "signatures finished")
    for i, source in enumerate([sources] if single else sources):
        colour, style = _COLOURS[i % 4], _LINE_STYLES[(i + i // 4) % 4]
        if isinstance(source, Sample | Summary):
            expected, counts = theory(source.params), _summary(source).attempt_counts
        else:
            expected, counts = theory(source), None  # type: ignore[arg-type]
        last = expected.attempts_needed(0.997)
        finished = expected.attempts_distribution(last).cumsum()
        ax.plot(finished, style, color=colour, label=str(expected.params))
        if counts is not None:
            ax.plot(counts.cumsum()[: last + 1] / counts.sum(), ".", color=colour)
    ax.grid(alpha=0.3)
    return _percentages(ax)


def orders(
    source: AnyParameters | str | Sample,
    *,
    early_exit: str | int = "polynomial",
    costs: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The cost of each possible order of checks. The arguments are those of `lab.work`."""
    results = [work(source, order, early_exit=early_exit, costs=costs) for order in ORDERS]
    results.sort(key=lambda result: result.per_attempt)
    values = [result.per_attempt for result in results]
    unit = "cost per attempt, in the units given" if costs else "challenge products per attempt"
    ax = _axes(ax, f"{results[0].params}, early exit: {early_exit}", unit, "order of checks")
    reach = [r.interval[1] - r.per_attempt for r in results if r.interval] or None
    labels = [", ".join(result.order) for result in results]
    bars = ax.barh(labels, values, xerr=reach, color=_BLUE, ecolor=plt.rcParams["text.color"])
    ax.bar_label(bars, fmt="%.2f", padding=3)
    ax.margins(x=0.15)
    ax.set_ylim(len(results) - 0.5, -0.5)
    return ax
