"""Lesson 08's flights, against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit

from helpers import datasets, explore
from tests.explore.hands import (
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

    def forecast(at):
        score = fit.t_test(np.c_[np.ones(len(at)), at])
        return expit(score.effect + np.outer([-2, 0, 2], score.sd))

    grid, curve = lines(ax, linestyle="-")[0].T
    np.testing.assert_allclose(curve, forecast(grid)[1], atol=1e-6)
    across, edge = ax.collections[-1].get_paths()[0].vertices.T
    np.testing.assert_allclose(abs(forecast(across)[::2] - edge).min(axis=0), 0, atol=1e-6)
    low, best, high = forecast([31])[:, 0]
    assert sorted(edge[across == 31]) == pytest.approx([low, high])
    assert titles(explorer) == (
        f"{len(rows)} flights: w = {fit.params[1]:.3f}, with standard error {fit.bse[1]:.3f}\n"
        f"at 31 °F: low {low:.2f}, best {best:.4f}, high {high:.4f}"
    )


def test_it_starts_with_the_published_fit(explorer):
    assert_shows(explorer, ROWS)
    assert "w = -0.232, with standard error 0.108" in titles(explorer)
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
