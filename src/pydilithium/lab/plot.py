"""Plots of samples beside their theory. Each draws on `ax`, or on new Axes, and returns them.

Theory takes the colour of the style's text, and data one that shows on light and dark alike. A
further sample on the same Axes gets another colour, and its own entry in the legend.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from ._extras import needed_by

with needed_by("lab.plot"):
    import numpy as np
    from matplotlib.axes import Axes
    from matplotlib.ticker import EngFormatter, LogFormatter, PercentFormatter

    from . import _drawing as draw

from ._arguments import real
from ._orders import ORDERS, work
from ._parameters import CHECKS, AnyParameters, N, bound, mask_values, polynomials
from ._records import Sample
from ._responses import Responses, origin, product_deviation
from ._security import CAVEAT
from ._summary import Summary
from ._sweep import Sweep
from ._theory import theory

__all__ = [
    "attempts",
    "edge",
    "first_failures",
    "hint_weights",
    "norms",
    "orders",
    "outcomes",
    "stock",
    "sweep",
]

_MOST_LABELS = 10


def _summary(result: Sample | Summary) -> Summary:
    if not isinstance(result, Sample | Summary):
        raise TypeError(f"this plot takes a Sample or a Summary, not {type(result).__name__}")
    return result.summary() if isinstance(result, Sample) else result


def _require(result: object, kind: type, description: str) -> None:
    if not isinstance(result, kind):
        raise TypeError(f"this plot takes {description}, not {type(result).__name__}")


def _label(result: Sample | Summary, what: str = "") -> str:
    what = what or ("simulated" if result.simulated else "measured")
    return f"{what}: {result.params}, {len(result):,} signatures, seed {result.seed}"


def attempts(result: Sample | Summary, *, log: bool = False, ax: Axes | None = None) -> Axes:
    """Shows how many attempts a signature takes, out to the longest.

    Args:
        result: A sample or a summary.
        log: Whether the shares have a logarithmic scale, which makes the tail visible.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        TypeError: The result is neither.
    """
    summary = _summary(result)
    expected, longest = theory(summary.params), int(np.flatnonzero(summary.attempt_counts)[-1])
    counts = np.arange(max(longest, expected.attempts_needed(0.999))) + 1
    shares = summary.attempt_counts[1 : longest + 1] / len(summary)
    ax = draw.axes(ax, summary.params, "attempts", "share of signatures")
    draw.draw_bars(ax, counts[:longest], shares, _label(summary))
    draw.draw_theory(ax, summary.params, counts, expected.attempts_distribution(len(counts))[1:])
    if log:
        ax.set_yscale("log")
    return draw.sample_legend(draw.shares_by_count(ax))


def outcomes(result: Sample | Summary, *, ax: Axes | None = None) -> Axes:
    """Shows which checks fail together.

    Args:
        result: A sample or a summary.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        TypeError: The result is neither.
    """
    summary = _summary(result)
    counts = summary.outcome_counts
    seen = sorted(
        map(int, np.flatnonzero(counts)), key=lambda outcome: (outcome > 0, -counts[outcome])
    )
    failed = [
        " + ".join(c for bit, c in enumerate(CHECKS) if outcome >> bit & 1) for outcome in seen
    ]
    shares = counts[seen] / counts.sum()
    ax = draw.axes(ax, summary.params, "share of attempts", "failed checks")
    names = [checks or "none: accepted" for checks in failed]
    bars = draw.draw_bars(ax, names, shares, _label(summary), horizontal=True)
    draw.label_bars(ax, bars, [f"{share:.2%}" for share in shares])
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.margins(x=0.2, y=0.02)
    ax.yaxis.set_inverted(True)
    return draw.sample_legend(ax) if draw.series_on(ax) > 1 else ax


def hint_weights(result: Sample | Summary, *, ax: Axes | None = None) -> Axes:
    """Shows the hint's weight against omega, among attempts that passed r0 and ct0.

    Args:
        result: A sample or a summary.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        TypeError: The result is neither.
    """
    summary = _summary(result)
    counts, params = summary.hint_weight_counts, summary.params
    seen = np.flatnonzero(counts)
    weights = np.arange(seen[0], seen[-1] + 1)
    ax = draw.axes(ax, params, "hint weight (coefficients)", "share of attempts")
    colour, _ = draw.new_series(ax)
    draw.draw_bars(ax, weights, counts[weights] / counts.sum(), _label(summary), width=1)
    draw.draw_theory(ax, params, weights, theory(params).hint_weights()[weights], marker="")
    draw.mark(ax, params.omega + 0.5, f"ω = {params.omega}", colour)
    ax.margins(y=0.4)  # Space for the legend.
    return draw.sample_legend(draw.shares_by_count(ax), "upper left")


def norms(sample: Sample, check: str = "z", *, ax: Axes | None = None) -> Axes:
    """Shows how far a norm lies from its bound, without the lowest 1%.

    Args:
        sample: A sample.
        check: `"z"`, `"r0"` or `"ct0"`. `"hint"` draws `hint_weights`.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        TypeError: It is given a summary, which has no attempts.
        ValueError: The check is unknown.
    """
    _require(sample, Sample, "a Sample, with its attempts")
    if check == "hint":
        return hint_weights(sample, ax=ax)
    results = sample.check(check)
    margins = results.norm - results.bound
    low, high = int(np.quantile(margins, 0.01)), int(margins.max())
    ax = draw.axes(ax, sample.params, f"norm of {check} minus its bound", "")
    earlier = draw.bar_series(ax)
    width = int(earlier[0][0].get_width()) if earlier else max(1, (high - low) // 60)
    edges = width * np.arange(low // width, high // width + 2)  # One of them is the bound.
    shares = np.histogram(margins, edges)[0] / len(margins)
    colour, identity = draw.new_series(ax)
    if earlier:
        ax.stairs(shares, edges, color=colour, linewidth=1.5, label=_label(sample), gid=identity)
    else:
        ax.set_xlabel(f"{ax.get_xlabel()}, {results.bound}")
        starts = edges[:-1]
        for side, fill, what in (starts < 0, colour, "passes"), (starts >= 0, draw.RED, "fails"):
            if side.any():
                label = _label(sample, what)
                ax.bar(starts[side], shares[side], width, align="edge", color=fill, label=label)
        ax.patches[-len(shares)].set_gid(identity)
    ax.set_ylabel(f"share of attempts, in bins of {width}")
    ax.xaxis.set_major_formatter(EngFormatter(sep=""))
    return draw.sample_legend(draw.shares_by_count(ax))


def first_failures(sample: Sample, check: str = "r0", *, ax: Axes | None = None) -> Axes:
    """Shows the polynomial in which a check first fails, which is where an early exit stops.

    Args:
        sample: A sample.
        check: `"z"`, `"r0"`, `"ct0"` or `"hint"`.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        TypeError: It is given a summary, which has no attempts.
        ValueError: The check is unknown.
    """
    _require(sample, Sample, "a Sample, with its attempts")
    first, expected = sample.check(check).first, theory(sample.params)
    if check == "hint":
        first = first[sample.r0.passed & sample.ct0.passed]
    count = polynomials(sample.params, check)
    shares = np.bincount(first[first >= 0] // N, minlength=count) / len(first)
    survival = [expected.p(check, N * i) for i in range(count + 1)]
    ax = draw.axes(ax, sample.params, f"first failing polynomial of {check}", "share of attempts")
    draw.draw_bars(ax, range(count), shares, _label(sample))
    draw.draw_theory(ax, sample.params, range(count), -np.diff(survival))
    return draw.sample_legend(draw.shares_by_count(ax))


def stock(
    sources: Iterable[AnyParameters | str | Sample | Summary], *, ax: Axes | None = None
) -> Axes:
    """Shows the share of signatures that an offline stock finishes, up to 99.7%.

    Args:
        sources: Parameters, samples or summaries. Each gets a line by theory, and dots if measured.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        ValueError: No attempt is ever accepted with some parameters.
    """
    single = isinstance(sources, str) or not isinstance(sources, Iterable)
    ax = draw.axes(ax, "", "attempts in stock", "signatures finished")
    for source in [sources] if single else sources:
        style, (colour, identity) = draw.line_style(draw.series_on(ax)), draw.new_series(ax)
        if isinstance(source, Sample | Summary):
            expected, counts = theory(source.params), _summary(source).attempt_counts
        else:
            expected, counts = theory(source), None  # type: ignore[arg-type]
        last = expected.attempts_needed(0.997)
        finished = expected.attempts_distribution(last).cumsum()
        ax.plot(finished, style, color=colour, label=str(expected.params), gid=identity)
        if counts is not None:
            ax.plot(counts.cumsum()[: last + 1] / counts.sum(), ".", color=colour)
    ax.grid(alpha=0.3)
    ax.legend(fontsize="small")
    return draw.shares_by_count(ax)


def orders(
    source: AnyParameters | str | Sample,
    *,
    early_exit: str | int = "polynomial",
    costs: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Shows the cost of each possible order of checks.

    Args:
        source: Parameters or a sample, as for `lab.work`.
        early_exit: As for `lab.work`.
        costs: As for `lab.work`.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        TypeError: The source is a summary.
        ValueError: The exit or a cost is impossible.
    """
    results = [work(source, order, early_exit=early_exit, costs=costs) for order in ORDERS]
    results.sort(key=lambda result: result.per_attempt)
    values = [result.per_attempt for result in results]
    unit = "cost per attempt, in the units given" if costs else "challenge products per attempt"
    params, exits = results[0].params, f"early exit: {early_exit}"
    ax = draw.axes(ax, f"{params}, {exits}", unit, "order of checks")
    label = f"{_label(source) if isinstance(source, Sample) else f'theory: {params}'}; {exits}"
    names = [", ".join(result.order) for result in results]
    bars = draw.draw_bars(ax, names, values, label, horizontal=True)
    draw.label_bars(ax, bars, [f"{value:.2f}" for value in values])
    for bar, result in zip(bars, results, strict=True):
        if result.interval and 0 < result.per_attempt < result.interval[1] < np.inf:
            draw.draw_interval(ax, bar, *result.interval)
    ax.margins(x=0.15, y=0.02)
    ax.yaxis.set_inverted(True)
    if draw.series_on(ax) > 1:
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), fontsize="small")
        ax.set_title("")
    return ax


def edge(responses: Responses, *, ax: Axes | None = None) -> Axes:
    """Shows the upper edge of z's distribution for each sign of c·s1. A leak parts the curves.

    Args:
        responses: What `lab.responses` returns.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        TypeError: It is given something else.
    """
    _require(responses, Responses, "what lab.responses returns")
    params, z, cs1 = responses.params, responses.z, responses.cs1
    limit, reach = bound(params, "z"), 4 * int(product_deviation(params) + 1)
    width = -(-(params.beta + 2 * reach) // 50)
    edges = limit + width * np.arange(-reach // width, (params.beta + reach) // width + 2)
    how = "with rejection" if responses.rejection else "without rejection"
    title = origin(params, responses.simulated, responses.rejection)
    ax = draw.axes(ax, title, "a coefficient of z", "density, as a share of y's")
    near = (edges[0] <= z) & (z < edges[-1])
    for name, side in (("c·s1 > 0", cs1 > 0), ("c·s1 < 0", cs1 < 0)):
        uniform = max(1, int(side.sum())) * width / mask_values(params)
        density = np.histogram(z[near & side], edges)[0] / uniform
        colour, identity = draw.new_series(ax)
        curve = ax.stairs(density, edges - 0.5, baseline=None, color=colour, linewidth=1.5)
        curve.set(label=f"{name}, {how}", gid=identity)
    draw.mark(ax, params.gamma1 + 0.5, r"$\gamma_1$", draw.text_colour())
    if params.beta:
        draw.mark(ax, limit - 0.5, r"$\gamma_1 - \beta$", draw.RED, height=0.35)
    ax.ticklabel_format(axis="x", useOffset=False)
    ax.legend(fontsize="small")
    return draw.shares_by_count(ax)


def sweep(
    result: Sweep,
    size: Literal["signature", "public_key", "both"] = "signature",
    *,
    min_bits: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Shows size against attempts. A line, the front, joins the rows that no other beats at both.

    Args:
        result: What `lab.sweep` returns.
        size: That of the `"signature"`, the `"public_key"` or `"both"`.
        min_bits: Only rows whose estimated `bits` reach this level count for the front, and the
            others are grey. The estimate is one model, and no basis for deploying a set.
        ax: The Axes to draw on. By default, those of a new figure.

    Returns:
        The Axes.

    Raises:
        TypeError: The result is not a sweep.
        ValueError: The size is unknown, or no row is possible and reaches the level.
    """
    _require(result, Sweep, "what lab.sweep returns")
    sizes = {"signature": "signature", "public_key": "public key", "both": "key and signature"}
    if size not in sizes:
        raise ValueError(f"size must be one of {', '.join(map(repr, sizes))}, not {size!r}")
    rows = [row for row in result if row.params]
    if not rows:
        raise ValueError(f"every combination is impossible; for the first, {result[0].problem}")
    x = np.array([row.attempts for row in rows])
    keys, signatures = np.array([(row.public_key_size, row.signature_size) for row in rows]).T
    y = {"signature": signatures, "public_key": keys, "both": keys + signatures}[size]
    bits = np.array([row.bits for row in rows])
    strong = bits >= (0 if min_bits is None else real(min_bits, "min_bits"))
    if not strong.any():
        raise ValueError(f"no row reaches {min_bits} bits; the strongest has {bits.max():.1f}")
    order = np.lexsort((y, x))
    order = order[strong[order]]
    front = order[np.diff(np.minimum.accumulate(y[order]), prepend=np.inf) < 0]

    level = "any security" if min_bits is None else f"{min_bits:g} bits or more"
    title = f"The front at {level}\n{CAVEAT}"
    ax = draw.axes(ax, title, "attempts per signature", f"{sizes[size]} (bytes)")
    ax.title.set_fontsize("medium")
    colour, identity = draw.new_series(ax)
    swept = [name for name in rows[0].values if len({row.values[name] for row in rows}) > 1]
    label = f"{result.params}, by {', '.join(swept)}" if swept else str(result.params)
    if len(rows) < len(result):
        label += f"; {len(result) - len(rows):,} impossible"
    if min_bits is not None:
        label += f"; {level}"
    dots: dict[str, Any] = {"color": colour, "markersize": 4, "alpha": 0.5}
    ax.plot(x[strong], y[strong], "o", label=label, gid=identity, **dots)
    ax.plot(x[front], y[front], ".-", color=colour, linewidth=1)
    if not strong.all():
        dots |= {"color": "grey", "label": f"below {min_bits:g} bits"}
        ax.plot(x[~strong], y[~strong], "x", zorder=1, **dots)
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter(LogFormatter())
    ax.xaxis.set_minor_formatter(LogFormatter(minor_thresholds=(2, 1)))
    ax.margins(0.15, 0.1)
    for i in [*front, *order] if len(order) <= _MOST_LABELS else front:
        values = ", ".join(str(rows[i].values[name]) for name in swept)
        draw.label_point(ax, x[i], y[i], f"{values} ({bits[i]:.0f} bits)")
    ax.legend(fontsize="small")
    return ax
