"""The plots of bell-shaped classes."""

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.contour import ContourSet

from helpers import plots
from tests.helpers.explore.hands import BLUE, ORANGE, dots, labels

MIDDLES = np.array([[0, 0], [4, 1], [1, 5]])
Y = np.arange(90) % 3
X = MIDDLES[Y] + np.random.default_rng(0).normal(size=(90, 2))


def nearness(rows):
    return -np.linalg.norm(rows[:, None] - MIDDLES, axis=2)


@pytest.mark.parametrize("seed", range(5))
def test_an_ellipse_goes_all_round_at_two_standard_deviations(ax, seed):
    rng = np.random.default_rng(seed)
    mean, root = rng.normal(size=2), rng.normal(size=(2, 2))
    covariance = root @ root.T
    plots.ellipse(mean, covariance, ax=ax)
    d = ax.lines[0].get_xydata() - mean
    np.testing.assert_allclose(np.sum(d @ np.linalg.inv(covariance) * d, axis=1), 4)
    np.testing.assert_allclose(np.ptp(d, axis=0), 4 * np.sqrt(np.diag(covariance)), rtol=1e-3)


def test_each_cloud_has_its_name_and_an_ellipse_of_its_colour(ax):
    bells = [(middle, 100 * np.eye(2)) for middle in MIDDLES]
    plots.clouds(X, Y, list("abc"), bells=bells, ax=ax, xlabel="length")
    for k, (name, ring) in enumerate(zip("abc", ax.lines, strict=True)):
        colour = to_hex(ring.get_color())
        np.testing.assert_array_equal(dots(ax, colour), X[k == Y])
        np.testing.assert_allclose(ring.get_xydata()[:-1].mean(axis=0), MIDDLES[k], atol=1e-9)
        assert to_hex(labels(ax)[name].get_color()) == colour
    assert ax.get_xlabel() == "length"
    assert max(np.abs(ax.axis())) < 10  # The ellipses reach past 20.


def test_boundaries_lie_where_the_best_two_scores_tie(ax):
    plots.clouds(X, Y, list("abc"), scores=nearness, ax=ax)
    contours = [one for one in ax.collections if isinstance(one, ContourSet)]
    Z = nearness(np.vstack([one.get_paths()[0].vertices for one in contours]))
    _, second, best = np.sort(Z).T
    np.testing.assert_allclose(second, best, atol=0.05)
    assert set(Z.argmin(axis=1)) == {0, 1, 2}  # Each pair of classes has its stretch.


def test_a_fourth_cloud_is_refused(ax):
    with pytest.raises(ValueError, match="at most three classes"):
        plots.clouds(X, Y, list("abcd"), ax=ax)


def test_each_density_lies_over_a_histogram_of_area_one(ax):
    x, samples = np.linspace(0, 10, 5), [[1, 2, 2, 3], [6, 9]]
    plots.densities(x, {"low": x / 50, "high": x / 20}, samples, ax=ax)
    for bars, sample, colour in zip(ax.containers, samples, [BLUE, ORANGE], strict=True):
        areas = np.array([bar.get_width() * bar.get_height() for bar in bars])
        assert areas.sum() == pytest.approx(1)
        middles = [bar.get_center()[0] for bar in bars]
        assert areas @ middles == pytest.approx(np.mean(sample), abs=0.2)
        assert to_hex(bars[0].get_facecolor()) == colour
    assert [to_hex(line.get_color()) for line in ax.lines] == [BLUE, ORANGE]
    np.testing.assert_allclose(ax.lines[1].get_ydata(), x / 20)
    assert set(labels(ax)) == {"low", "high"}
