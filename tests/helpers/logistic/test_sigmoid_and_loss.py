import numpy as np
import pytest
from scipy import special
from sklearn.datasets import make_blobs
from sklearn.metrics import log_loss

from helpers import datasets
from helpers.logistic import cross_entropy, sigmoid

pytestmark = pytest.mark.filterwarnings("error")


def test_sigmoid_gives_the_known_values():
    expected = [1.38389653e-87, 1, 0.524979187, 1.02618796e-10, 0.50025]
    np.testing.assert_allclose(sigmoid([-200, 980, 0.1, -23, 0.001]), expected, rtol=1e-8)


def test_sigmoid_takes_any_float():
    assert list(sigmoid([-np.inf, -1e308, 0, 1e308, np.inf])) == [0, 0, 0.5, 1, 1]
    assert sigmoid(-710) < 1e-300


def test_sigmoid_is_symmetric_increasing_and_undoes_log_odds():
    z = np.sort(np.random.default_rng(0).uniform(-15, 15, 1_000))
    np.testing.assert_allclose(sigmoid(z) + sigmoid(-z), 1)
    np.testing.assert_allclose(special.logit(sigmoid(z)), z, atol=1e-8)
    assert np.all(np.diff(sigmoid(z)) > 0)


@pytest.mark.parametrize(("w1", "errors", "loss"), [(0.5, 0, 0.19933), (1.0, 3, 0.41464)])
def test_the_two_lines_on_the_ten_points(w1, errors, loss):
    X, y = datasets.ten_points()
    z = X @ [w1, 1] - 3
    assert np.sum((z > 0) != y) == errors
    assert cross_entropy(y, z) == pytest.approx(loss, abs=5e-6)


@pytest.mark.parametrize(
    ("p", "loss"),
    [
        ([0.11, 0.76, 0.56, 0.21, 0.04, 0.7, 0.64, 0.95], 0.26269860),
        ([0.71, 0.36, 0.16, 0.61, 0.34, 0.5, 0.14, 0.8], 1.04145433),
    ],
)
def test_good_and_bad_predictions(p, loss):
    assert cross_entropy([0, 1, 1, 0, 0, 1, 1, 1], special.logit(p)) == pytest.approx(
        loss, abs=1e-8
    )


def test_the_optimum_on_the_overlapping_blobs():
    X, y = make_blobs(1_000, n_features=2, centers=2, random_state=0)
    assert cross_entropy(y, X @ [0.8166, -3.2209] + 7.1886) == pytest.approx(0.104129, abs=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_cross_entropy_agrees_with_scikit_learn_and_scipy(seed):
    rng = np.random.default_rng(seed)
    y, z = rng.integers(0, 2, 50), rng.normal(0, 3, 50)
    assert cross_entropy(y, z) == pytest.approx(log_loss(y, special.expit(z)))
    soft, huge = rng.random(50), z * 10.0 ** rng.integers(0, 200)
    expected = -np.mean(soft * special.log_expit(huge) + (1 - soft) * special.log_expit(-huge))
    assert cross_entropy(soft, huge) == pytest.approx(expected)


def test_confident_answers():
    assert cross_entropy([1], [37]) == pytest.approx(np.exp(-37), rel=1e-9, abs=0)
    assert cross_entropy([0, 0], [1e308, 1e308]) == 1e308
    assert cross_entropy([1, 0], [np.inf, -np.inf]) == 0
    assert cross_entropy([0], [np.inf]) == np.inf


@pytest.mark.parametrize(
    ("y", "scores", "cause"),
    [
        ([1, 0], [[2.2], [-2.2]], "shape"),
        ([1, 2], [2.2, 2.2], "holds 2"),
        ([-1, 1], [0, 0], "holds -1"),
        ([np.nan], [0], "holds nan"),
        ([1], [np.nan], "NaN"),
        ([], [], "empty"),
    ],
)
def test_bad_input_is_named(y, scores, cause):
    with pytest.raises(ValueError, match=cause):
        cross_entropy(y, scores)
