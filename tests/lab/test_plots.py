"""Plots draw the sample's own numbers, on the Axes that they are given."""

import re
from dataclasses import replace
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

from pydilithium import lab
from pydilithium.lab import plot

plt.switch_backend("agg")

PLOTS = [
    *(getattr(plot, name) for name in plot.__all__ if name not in ("edge", "sweep")),
    partial(plot.attempts, log=True),
    *(partial(plot.norms, check=check) for check in ("r0", "ct0", "hint")),
    *(partial(plot.first_failures, check=check) for check in ("z", "ct0", "hint")),
]


@pytest.fixture(scope="module")
def sample():
    return lab.sample("ML-DSA-44", 1000)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


@pytest.mark.parametrize("draw", PLOTS)
def test_each_plot_takes_and_returns_labelled_axes(draw, sample):
    ax = plt.subplots()[1]
    assert draw(sample, ax=ax) is ax
    assert ax.get_xlabel()
    assert ax.get_ylabel()
    assert ax.has_data()
    assert len(plt.get_fignums()) == 1
    assert draw(lab.simulate(lab.ROUND_2[0], 1)).has_data()
    with pytest.raises(TypeError, match="ax must be one matplotlib Axes"):
        draw(sample, ax=ax.figure)


def test_the_bars_are_the_samples_shares(sample):
    assert heights(plot.attempts(sample))[2] == np.mean(sample.attempts == 3)
    assert heights(plot.first_failures(sample))[1] == np.mean(sample.r0.first // 256 == 1)
    assert plot.outcomes(sample).patches[0].get_width() == sample.accepted.mean()
    failing = [bar.get_height() for bar in plot.norms(sample).containers[1]]
    assert sum(failing) == pytest.approx(np.mean(~sample.z.passed))
    assert plot.orders(sample).patches[0].get_width() == lab.best_order(sample).per_attempt
    assert plot.stock([sample]).lines[1].get_ydata()[5] == np.mean(sample.attempts <= 5)


@pytest.mark.parametrize("log", [False, True])
def test_the_whole_tail_of_attempts_is_drawn(log):
    sample = lab.sample("ML-DSA-44", 20_000)
    assert sample.attempts.max() > lab.theory("ML-DSA-44").attempts_needed(0.999)
    ax = plot.attempts(sample, log=log)
    assert sum(heights(ax)) == pytest.approx(1)
    assert ax.get_xlim()[1] > sample.attempts.max()
    assert ax.get_ylim()[0] < 1 / len(sample)
    assert ax.get_yscale() == ("log" if log else "linear")


@pytest.mark.parametrize("draw", PLOTS)
def test_two_samples_get_two_colours_and_a_legend(draw, sample):
    ax = draw(lab.sample("ML-DSA-65", 300), ax=draw(sample))
    legend, colours = ax.get_legend(), {}
    for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=True):
        if not text.get_text().startswith(("theory", "fails")):
            colour = handle.get_color() if hasattr(handle, "get_color") else handle.get_facecolor()
            colours[re.search(r"ML-DSA-..", text.get_text())[0]] = to_hex(colour)
    assert colours == {"ML-DSA-44": "#2e8bc9", "ML-DSA-65": "#e69f00"}
    assert ax.get_title() == ""
    ax.figure.canvas.draw()


def test_the_bars_of_two_samples_stand_side_by_side(sample):
    ax = plot.attempts(sample)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["theory", "measured"]
    plot.attempts(lab.sample("ML-DSA-44", 300, seed=1), ax=ax)
    first, second = (bars[2] for bars in ax.containers)
    assert first.get_x() + first.get_width() == pytest.approx(3) == second.get_x()
    assert ax.get_title() == "ML-DSA-44"
    assert len(ax.get_legend().get_texts()) == 3


def test_the_edge_depends_on_the_sign_only_without_rejection():
    toy = lab.CustomParameters.like("ML-DSA-44", k=1, l=1, tau=8, gamma1=4096)

    def ends(rejection):
        ax = plot.edge(lab.responses(toy, 2000, rejection=rejection))
        ax.figure.canvas.draw()
        curves = [patch.get_data() for patch in ax.patches]
        assert [curve.values[:8].mean() for curve in curves] == pytest.approx([1, 1], abs=0.15)
        return [curve.edges[np.flatnonzero(curve.values)[-1] + 1] for curve in curves]

    assert ends(True) == [4096 - 16 - 0.5] * 2
    positive, negative = ends(False)
    assert negative < 4096 < positive


def test_a_sweep_is_drawn_with_its_front():
    table = lab.sweep("ML-DSA-44", gamma1=[64, 2**17, 2**18], tau=[39, 45])
    points, front = plot.sweep(table).lines
    assert points.get_xydata().tolist() == [[r.attempts, r.signature_size] for r in table.rows[2:]]
    assert front.get_xdata().tolist() == [table[4].attempts, table[2].attempts]
    assert "2 impossible" in points.get_label()
    assert plot.sweep(table, "both").lines[0].get_ydata()[0] == 1312 + 2420
    with pytest.raises(ValueError, match="every combination is impossible"):
        plot.sweep(lab.sweep("ML-DSA-44", gamma1=64))
    for draw in plot.sweep, plot.edge:
        with pytest.raises(TypeError, match="this plot takes what lab"):
            draw("ML-DSA-44")


def test_the_front_is_among_the_rows_that_reach_a_level():
    table = lab.sweep("ML-DSA-44", k=[3, 4], tau=[1, 39])
    assert plot.sweep(table).lines[1].get_xdata()[0] == table[0].attempts
    points, front, weak = plot.sweep(table, min_bits=120).lines
    assert (
        points.get_xydata().tolist() == front.get_xydata().tolist() == [[table[3].attempts, 2420]]
    )
    assert (len(weak.get_xdata()), weak.get_label()) == (3, "below 120 bits")
    with pytest.raises(ValueError, match=r"no row reaches 128 bits; the strongest has 122\.0"):
        plot.sweep(table, min_bits=128)


def test_labels_of_a_sweep_do_not_cover_each_other():
    ax = plot.sweep(lab.sweep("ML-DSA-44", gamma1=[2**16, 2**18], omega=[80, 81]))
    assert sorted(text.get_text() for text in ax.texts) == [
        "262144, 81 (116 bits)",
        "65536, 81 (122 bits)",
    ]


def test_theory_shows_on_a_dark_style(sample):
    with plt.style.context("dark_background"):
        assert plot.attempts(sample.summary()).lines[0].get_color() == "white"


def test_a_summary_is_refused_where_attempts_are_needed(sample):
    for draw in plot.norms, plot.first_failures, plot.orders:
        with pytest.raises(TypeError, match="attempts"):
            draw(sample.summary())


def test_tables_escape_their_text():
    params = lab.CustomParameters.like("ML-DSA-44", name="<b>")
    for result in lab.theory(params), lab.work(params), lab.simulate(params, 1):
        assert "&lt;b&gt;" in result._repr_html_()
        assert repr(result).startswith("<b>")
    assert repr(lab.theory(replace(params, name="\x1b[2J"))).startswith("\\x1b[2J")
