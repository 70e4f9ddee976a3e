"""Lesson 15's bells, against exact error rates and scikit-learn's models."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from helpers import explore
from tests.helpers.explore.hands import drag, lines, press, titles, values

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def explorer():
    return explore.bells()


def errors(explorer, **settings):
    explorer._set(settings)
    pattern = r"naive Bayes: (.*)% wrong \| LDA: (.*)% wrong \| QDA: (.*)% wrong"
    return [float(percent) / 100 for percent in re.fullmatch(pattern, titles(explorer)).groups()]


def near(*expected):
    return pytest.approx(expected, abs=0.001)


def changes(explorer, before):
    return {name: value for name, value in values(explorer).items() if value != before[name]}


def test_the_things_to_try_give_the_exact_error_rates(explorer):
    apart, tilted = stats.norm.sf([1, 1 / np.sqrt(1 - 0.8**2)])
    assert errors(explorer) == near(apart, apart, apart)
    assert errors(explorer, correlation_0=0.8, correlation_1=0.8) == near(apart, tilted, tilted)

    # In a cross, QDA is wrong when the features' signs are not as the correlation suggests.
    cross = errors(explorer, correlation_0=-0.8, mean1_0=0, mean1_1=0)
    assert cross == near(0.5, 0.5, np.arccos(0.8) / np.pi)

    press(explorer, "Start again")
    assert errors(explorer, mean1_1=-1) == near(0.5, 0.5, 0.5)
    squared_radius = np.log(4) * 8 / 3  # Where bells of widths 1 and 2 are equally high.
    rings = (stats.chi2.sf(squared_radius, 2) + stats.chi2.cdf(squared_radius / 4, 2)) / 2
    assert errors(explorer, sd1_1=2, sd2_1=2) == near(rings, 0.5, rings)


@pytest.mark.parametrize("seed", range(3))
def test_it_shows_what_scikit_learn_learns_from_a_large_sample(explorer, seed):
    rng = np.random.default_rng(seed)
    controls = explorer._controls
    shown = errors(explorer, **{name: rng.uniform(c.min, c.max) for name, c in controls.items()})
    now, y = values(explorer), np.repeat([0, 1], 50_000)
    samples = []
    for k in (0, 1):
        r = now[f"correlation_{k}"]
        standard = rng.multivariate_normal([0, 0], [[1, r], [r, 1]], 50_000)
        sds, means = ([now[f"{name}{j}_{k}"] for j in (1, 2)] for name in ("sd", "mean"))
        samples.append(standard * sds + means)
    X = np.vstack(samples)

    models = GaussianNB(), LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis()
    for ax, model, error in zip(explorer._figure.axes, models, shown, strict=True):
        assert error == pytest.approx(1 - model.fit(X, y).score(X, y), abs=0.005)
        places = rng.uniform(-4, 4, (300, 2))
        shaded = ax.collections[0].get_paths()[0].contains_points(places)
        assert np.mean(shaded == model.predict(places)) > 0.97

    naive, lda, qda = explorer._figure.axes
    pooled = np.mean([np.cov(sample.T) for sample in samples], axis=0)
    for k, sample in enumerate(samples):
        own = np.cov(sample.T)
        for ax, style, covariance in [
            (naive, "-", own),
            (naive, "--", np.diag(np.diag(own))),
            (lda, "--", pooled),
            (qda, "--", own),
        ]:
            d = lines(ax, linestyle=style)[k] - sample.mean(axis=0)
            np.testing.assert_allclose(np.sum(d @ np.linalg.inv(covariance) * d, 1), 4, rtol=0.05)


@pytest.mark.parametrize(
    ("panel", "start", "end", "changed"),
    [
        (0, (-1, 0), (-2.05, 1.45), {"mean1_0": -2, "mean2_0": 1.5}),
        (1, (1, 0), (5.9, -5.9), {"mean1_1": 3, "mean2_1": -3}),
        (2, (3, 0), (4, 1), {"sd1_1": 1.5, "correlation_1": 0.5}),
        (0, (1, 2), (0.2, 4), {"sd2_1": 2, "correlation_1": -0.4}),
        (1, (-3, 0), (-4, -1), {"sd1_0": 1.5, "correlation_0": 0.5}),
        (2, (-1, -2), (5, 3), {"sd2_0": 0.5, "correlation_0": -0.9}),
        (0, (1.4, 0.3), (1.4, 0.3), {}),
        (0, (4, 4), (0, 0), {}),
    ],
)
def test_a_drag_moves_the_sliders_within_their_limits(explorer, panel, start, end, changed):
    before = values(explorer)
    drag(explorer, start, end, panel=panel)
    assert changes(explorer, before) == changed


def test_a_handle_ends_where_it_is_dropped_and_a_fresh_start_undoes_it(explorer):
    before = values(explorer)
    titles(explorer, sd2_1=2)
    drag(explorer, (3, 0), (4, 2))
    assert lines(explorer._figure.axes[0], marker="s")[1].tolist() == [[4, 2], [2.5, 4]]
    press(explorer, "Start again")
    assert changes(explorer, before) == {}
