"""The spline explorer, against curves that are known and against what lesson 12 says of it."""

import re
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, xlogy
from sklearn.model_selection import train_test_split

from helpers import explore
from helpers._marks import ACCENT
from tests.helpers.explore.hands import axis_names, lines, titles


def valley(x):
    return x**2 / 2 - 1.5


def losses(explorer, **values):
    """The spline's held-out and training losses, and the line's held-out loss."""
    return [float(loss) for loss in re.findall(r"\d\.\d{3}", titles(explorer, **values))]


def curve(explorer):
    (drawn,) = lines(explorer._figure.axes[0], color=ACCENT)
    return drawn.T


@pytest.fixture(scope="module")
def simulated():
    dice = np.random.default_rng(0)
    x = dice.uniform(-2, 2, 20_000)
    return pd.DataFrame({"x": x}), (dice.random(len(x)) < expit(valley(x))).astype(int)


@pytest.fixture
def credit():
    table = pd.read_csv(files("helpers.data") / "credit.csv").drop_duplicates()
    y = (table.Status == "bad").astype(int)
    X_train, _, y_train, _ = train_test_split(table, y, test_size=0.2, stratify=y, random_state=0)
    return explore.spline(X_train[["Income", "Price", "Age"]], y_train)


def test_the_curve_and_the_dots_find_the_true_log_odds(simulated):
    explorer = explore.spline(*simulated)
    titles(explorer, C=1_000)
    x, z = curve(explorer)
    np.testing.assert_allclose(z, valley(x), atol=0.2)
    (dots,) = lines(explorer._figure.axes[0], marker="o")
    assert len(dots) == 20
    np.testing.assert_allclose(dots[:, 1], valley(dots[:, 0]), atol=0.25)


def test_the_spline_has_the_loss_of_the_truth_and_the_line_that_of_a_constant(simulated):
    table, y = simulated

    def loss(p):
        return -np.mean(xlogy(y, p) + xlogy(1 - y, 1 - p))

    truth = loss(expit(valley(table.x.to_numpy())))
    assert losses(explore.spline(table, y)) == pytest.approx(
        [truth, truth, loss(y.mean())], abs=1e-3
    )


def test_the_bumps_add_up_to_one_and_the_knots_share_out_the_rows(simulated):
    explorer = explore.spline(*simulated)
    assert "6 knots (▲, with 1 off to the right)\nmake 8 basis functions" in titles(
        explorer, knots=6
    )
    bumps = lines(explorer._figure.axes[1], marker="None")
    assert len(bumps) == 8
    np.testing.assert_allclose(np.sum(bumps, axis=0)[:, 1], 1)
    (knots,) = lines(explorer._figure.axes[1], marker="^")
    np.testing.assert_allclose(knots[:, 0], np.linspace(-2, 2, 6), atol=0.05)


def test_rows_with_a_gap_are_left_out(simulated):
    table, y = simulated
    gappy = explore.spline(table.mask(table.index.to_series() >= 500, axis=0), y)
    assert losses(gappy) == losses(explore.spline(table[:500], y[:500]))


def test_a_group_of_one_class_keeps_its_dot():
    x = np.arange(200.0)
    explorer = explore.spline(pd.DataFrame({"x": x}), (x > 150) | (x == 25))
    (dots,) = lines(explorer._figure.axes[0], marker="o")
    assert dots[0, 1] == pytest.approx(np.log(0.5 / 10.5))


def test_price_is_risky_at_both_ends(credit):
    held_out, _, line = losses(credit, column="Price")
    _, z = curve(credit)
    assert min(z[0], z[-1]) > z.min() + 0.5
    assert held_out < line
    assert [across for across, _ in axis_names(credit)] == ["Price", "Price"]


def test_many_free_knots_overfit_age(credit):
    _, training_before, _ = losses(credit, column="Age")
    held_out, training, line = losses(credit, knots=20, C=1_000)
    assert training < training_before
    assert held_out >= line


def test_the_penalty_irons_out_incomes_wiggles_and_then_its_slope(credit):
    climbs = []
    for C in (1_000, 1, 0.1, 0.001):
        titles(credit, knots=20, C=C)
        _, z = curve(credit)
        climbs.append(np.abs(np.diff(z)).sum())
    assert climbs == sorted(climbs, reverse=True)
    assert np.ptp(z) < 0.1
