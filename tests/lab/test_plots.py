"""Plots draw the sample's own numbers, on the Axes that they are given."""

from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pytest

from pydilithium import lab
from pydilithium.lab import plot

plt.switch_backend("agg")

PLOTS = [
    *(getattr(plot, name) for name in plot.__all__),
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
