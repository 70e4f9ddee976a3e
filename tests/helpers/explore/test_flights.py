"""Lesson 08's flights, against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit, log_expit
from scipy.stats import chi2

from helpers import datasets, explore
from tests.helpers.explore.hands import (
    BLUE,
    ORANGE,
    axis_names,
    dots,
    drag,
    in_view,
    lines,
    press,
    titles,
    values,
)

ROWS = datasets.challenger()[["temperature", "damaged"]].to_numpy().tolist()


@pytest.fixture
def explorer():
    return explore.flights(*np.transpose(ROWS))


def assert_shows(explorer, rows):
    (ax,), (degrees, damaged) = explorer._figure.axes, np.transpose(rows)
    for colour, label in [(BLUE, 0), (ORANGE, 1)]:
        places = dots(ax, colour)
        assert places.round().tolist() == [row for row in rows if row[1] == label]
        assert len(np.unique(places, axis=0)) == len(places) and in_view(ax, places)

    fit = sm.Logit(damaged, sm.add_constant(degrees)).fit(disp=False, tol=1e-12)

    grid, curve = lines(ax, linestyle="-")[0].T
    np.testing.assert_allclose(curve, fit.predict(sm.add_constant(grid)), atol=1e-6)
    across, edge = ax.collections[-1].get_paths()[0].vertices.T
    for at in [31, 55, 65, 85]:
        assert sorted(edge[across == at]) == pytest.approx(profiled(rows, at), abs=2e-3)
    (low, high), best = profiled(rows, 31), fit.predict([1, 31])[0]
    assert titles(explorer) == (
        f"{len(rows)} flights: w = {fit.params[1]:.3f}, with standard error {fit.bse[1]:.3f}\n"
        f"at 31 °F: low {low:.2f}, best {best:.4f}, high {high:.4f}"
    )


def profiled(rows, at):
    """The interval by its definition: hold the score fixed, and refit the weight."""
    degrees, damaged = np.transpose(rows)
    fit = sm.Logit(damaged, sm.add_constant(degrees - at)).fit(disp=False)

    def excess(score):
        refit = minimize_scalar(
            lambda w: -log_expit((2 * damaged - 1) * (score + w * (degrees - at))).sum()
        )
        return 2 * (refit.fun + fit.llf) - chi2.ppf(0.95, 1)

    best = fit.params[0]
    return expit([brentq(excess, best - 500, best), brentq(excess, best, best + 500)])


@pytest.mark.parametrize("seed", range(12))
def test_the_band_holds_when_the_classes_barely_overlap(seed):
    rng = np.random.default_rng(seed)
    degrees = rng.integers(25, 91, rng.integers(4, 30))
    damaged = rng.random(len(degrees)) < expit((60 - degrees) * rng.uniform(0, 1))
    rows = [[59, 0], [61, 1], [58, 1], [62, 0], *np.c_[degrees, damaged].tolist()]
    explorer = explore.flights(*np.transpose(rows))
    across, edge = explorer._figure.axes[0].collections[-1].get_paths()[0].vertices.T
    for at in [31, 55, 60, 65, 85]:
        assert sorted(edge[across == at]) == pytest.approx(profiled(rows, at), abs=2e-3)


def test_it_starts_with_the_published_fit(explorer):
    assert_shows(explorer, ROWS)
    assert "w = -0.232, with standard error 0.108" in titles(explorer)
    assert "low 0.80, best 0.9996" in titles(explorer)
    (ax,) = explorer._figure.axes
    assert lines(ax, linestyle=":")[0][0, 0] == 31
    heights = {text.get_text(): text.get_position()[1] for text in ax.texts}
    assert heights["no damage"] < 0 and heights["damage"] > 1
    assert axis_names(explorer) == [("launch temperature (°F)", "probability of damage")]


def test_flights_stay_where_they_are_dragged_or_added_until_a_fresh_start(explorer):
    drag(explorer, (53, 1), (47.8, 0.4))
    drag(explorer, (40, 0.7), (85.2, 0.6))
    assert_shows(explorer, [[48, 0] if row[0] == 53 else row for row in ROWS] + [[85, 1]])
    assert values(explorer) == {"flight": 24, "degrees": 85, "damage": 1}
    assert lines(explorer._figure.axes[0], marker="o")[0].tolist() == [[85, 1]]
    press(explorer, "Start again")
    assert_shows(explorer, ROWS)
    assert (values(explorer)["flight"], explorer._controls["flight"].max) == (1, 23)


def test_the_sliders_and_buttons_do_the_same(explorer):
    titles(explorer, flight=2)
    assert values(explorer) == {"flight": 2, "degrees": 70, "damage": 1}
    titles(explorer, degrees=25, damage=0)
    press(explorer, "Add a flight")
    assert_shows(explorer, [ROWS[0], [25, 0], *ROWS[2:], [31, 0]])


@pytest.mark.parametrize(
    ("degrees", "damaged", "why"),
    [
        ([50, 60, 70], [1, 0, 0], "the two classes do not overlap"),
        ([50, 60, 60, 70], [1, 1, 0, 0], "the two classes do not overlap"),
        ([50, 60, 70], [0, 0, 0], "the two classes do not overlap"),
        ([60, 60, 60], [1, 0, 0], "all are at one temperature"),
    ],
)
def test_no_curve_is_drawn_when_there_is_no_best_fit(degrees, damaged, why):
    explorer = explore.flights(degrees, damaged)
    assert titles(explorer) == f"{len(degrees)} flights, and no best fit:\n{why}"
    assert not lines(explorer._figure.axes[0], linestyle="-")
