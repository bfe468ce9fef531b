"""What the plots share: Axes, colours, and several samples side by side."""

from __future__ import annotations

from typing import Any, Literal

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

# From Okabe and Ito's palette for colour-blind readers.
_COLOURS = "#2E8BC9", "#E69F00", "#009E73", "#CC79A7"
RED = "#D55E00"
_LINE_STYLES = "-", "--", "-.", ":"
_SERIES = "pydilithium-series-"  # Starts the id of one artist of each series.


def axes(ax: Axes | None, title: object, x: str, y: str) -> Axes:
    if ax is None:
        ax = plt.subplots(figsize=(6.4, 3.6), layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
    if series_on(ax) and ax.get_title() != str(title):
        title = ""  # The legend tells them apart.
    ax.set(title=str(title), xlabel=x, ylabel=y)
    return ax


def _starts_a_series(artist: Any) -> bool:
    return str(artist.get_gid()).startswith(_SERIES)


def series_on(ax: Axes) -> int:
    return sum(map(_starts_a_series, ax.get_children()))


def bar_series(ax: Axes) -> list[BarContainer]:
    every = (each for each in ax.containers if isinstance(each, BarContainer))
    return [bars for bars in every if len(bars) and _starts_a_series(bars[0])]


def new_series(ax: Axes) -> tuple[str, str]:
    """A colour of its own, and the id to give one of its artists."""
    number = series_on(ax)
    colour = _COLOURS[number] if number < len(_COLOURS) else f"C{number}"
    return colour, f"{_SERIES}{number}"


def line_style(number: int) -> str:
    return _LINE_STYLES[number % len(_LINE_STYLES)]


def text_colour() -> Any:
    return plt.rcParams["text.color"]


def draw_bars(
    ax: Axes,
    places: ArrayLike,
    values: ArrayLike,
    label: str,
    *,
    width: float = 0.8,
    horizontal: bool = False,
) -> BarContainer:
    """Bars at integers or names. Those of earlier series move aside."""
    colour, identity = new_series(ax)
    bars = (ax.barh if horizontal else ax.bar)(places, values, width, color=colour, label=label)
    bars[0].set_gid(identity)
    every = bar_series(ax)
    share = width / len(every)
    for number, series in enumerate(every):
        offset = number * share - width / 2
        for bar in series:
            if horizontal:
                bar.set(y=round(bar.get_center()[1]) + offset, height=share)
            else:
                bar.set(x=round(bar.get_center()[0]) + offset, width=share)
    return bars


def label_bars(ax: Axes, bars: BarContainer, texts: list[str]) -> None:
    """At the ends of horizontal bars. Unlike those of `bar_label`, they follow a bar that moves."""
    for bar, text in zip(bars, texts, strict=True):
        ax.annotate(text, (1, 0.5), (4, 0), bar, "offset points", va="center", fontsize="small")


def label_point(ax: Axes, x: float, y: float, text: str) -> None:
    """Unless it would cover an earlier label. The scales and limits must be final."""
    ax.autoscale_view()
    label = ax.annotate(text, (x, y), (4, 3), textcoords="offset points", fontsize="x-small")
    if (
        label.get_window_extent().count_overlaps([each.get_window_extent() for each in ax.texts])
        > 1
    ):
        label.remove()


def draw_interval(ax: Axes, bar: Rectangle, low: float, high: float) -> None:
    """Across the end of a horizontal bar, which it follows too."""
    ends = [(value / bar.get_width(), 0.5) for value in (low, high)]
    line = {"arrowstyle": "-", "shrinkA": 0, "shrinkB": 0, "color": text_colour()}
    ax.annotate("", ends[0], ends[1], bar, bar, arrowprops=line)


def mark(ax: Axes, x: float, text: str, colour: Any, height: float = 0.5) -> None:
    """A labelled vertical line, unless it is there already."""
    if (x, height) not in (getattr(each, "xy", None) for each in ax.texts):
        ax.axvline(x, color=colour, linestyle="--", linewidth=1)
        backing = {"facecolor": ax.get_facecolor(), "linewidth": 0, "alpha": 0.8, "pad": 1}
        where = (x, height), (4, 0), ax.get_xaxis_transform(), "offset points"
        ax.annotate(text, *where, color=colour, bbox=backing)


def draw_theory(ax: Axes, params: object, x: ArrayLike, y: ArrayLike, marker: str = ".") -> None:
    """Samples of one parameter set share a line style, and an entry in the legend."""
    label = f"theory: {params}"
    labels = [text for line in ax.lines if (text := str(line.get_label())).startswith("theory: ")]
    style = marker + line_style([*labels, label].index(label))
    shown = "_repeated" if label in labels else label
    ax.plot(x, y, style, color=text_colour(), linewidth=1, markersize=4, label=shown)


def sample_legend(ax: Axes, where: Literal["best", "upper left"] = "best") -> Axes:
    """Labels are "what: whose". The title says whose while there is one sample."""
    handles, labels = ax.get_legend_handles_labels()
    if series_on(ax) == 1:
        labels = [label.partition(": ")[0] for label in labels]
    ax.legend(handles, labels, loc=where, fontsize="small")
    return ax


def shares_by_count(ax: Axes) -> Axes:
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    if ax.get_yscale() == "linear":
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax
