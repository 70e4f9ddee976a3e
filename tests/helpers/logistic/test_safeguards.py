"""Data on which plain Newton's method fails, against answers that are known in closed form."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning, NotFittedError

from helpers import logistic
from helpers.logistic import LogisticModel, _model, _newton, cross_entropy, sigmoid
from tests.helpers.logistic.test_logistic_model import SIX_X, SIX_Y, noisy_line, theta

pytestmark = pytest.mark.filterwarnings("error")


def two_by_two(counts):
    """Rows for the counts of (x, y) = (0, 0), (0, 1), (1, 0) and (1, 1)."""
    return np.repeat([0.0, 0, 1, 1], counts)[:, None], np.repeat([0, 1, 0, 1], counts)


@pytest.mark.parametrize("seed", range(8))
def test_a_first_step_that_overshoots_is_halved(seed):
    # From a rare class's base rate, a whole step gives the small group a score in the hundreds.
    rng = np.random.default_rng(seed)
    a, b, c, d = counts = [rng.integers(2_000, 6_000), *rng.integers(1, 6, 3)]
    model = LogisticModel().fit(*two_by_two(counts))
    np.testing.assert_allclose(theta(model), np.log([b / a, a * d / (b * c)]), rtol=1e-9)
    woolf = np.sqrt([1 / a + 1 / b, 1 / a + 1 / b + 1 / c + 1 / d])
    np.testing.assert_allclose(model.standard_errors_, woolf, rtol=1e-5)


@pytest.mark.parametrize("l2", [1e-3, 0.3, 30])
@pytest.mark.parametrize("wild", [False, True])
def test_a_penalised_fit_is_level_and_its_errors_are_the_penalised_hessians(l2, wild):
    X, y = two_by_two([3_000, 2, 1, 5])
    X = np.c_[X, np.random.default_rng(0).normal(size=len(y))]
    X[0, 1] = 5_000 if wild else 0
    model = LogisticModel(l2).fit(X, y)
    A, penalty = np.c_[np.ones(len(y)), X], np.diag([0, l2, l2])
    p = expit(A @ theta(model))
    np.testing.assert_allclose(A.T @ (p - y) + penalty @ theta(model), 0, atol=1e-8)
    covariance = np.linalg.inv((A.T * p * (1 - p)) @ A + penalty)
    np.testing.assert_allclose(model.standard_errors_**2, np.diag(covariance), rtol=1e-5)


def steps_on_all_rows(monkeypatch, X, y):
    sizes, factor = [], _newton._hessian_factor
    with monkeypatch.context() as patch:
        patch.setattr(
            _newton, "_hessian_factor", lambda A, *rest: sizes.append(len(A)) or factor(A, *rest)
        )
        LogisticModel().fit(X, y)
    return sizes.count(len(y))


def test_the_search_starts_at_the_base_rate(monkeypatch):
    assert steps_on_all_rows(monkeypatch, *two_by_two([30, 10, 60, 20])) == 1


def test_the_search_ends_as_soon_as_every_point_is_on_its_side(monkeypatch):
    with pytest.warns(ConvergenceWarning, match="separable"):
        assert steps_on_all_rows(monkeypatch, *two_by_two([3, 0, 0, 3])) == 1


def test_a_start_from_some_rows_saves_steps(monkeypatch):
    X, y = noisy_line(0, rows=50_000)
    assert steps_on_all_rows(monkeypatch, X, y) < steps_on_all_rows(monkeypatch, X[1:], y[1:])


@pytest.mark.parametrize("thinned", ["one class", "separable", "contrary"])
def test_a_misleading_start_from_some_rows_is_not_taken(monkeypatch, thinned):
    X, y = noisy_line(1, rows=1_700)
    sample = {"one class": 0, "separable": X[::17, 0] > 0, "contrary": 1 - y[::17]}
    y[::17] = sample[thinned]
    plain = theta(LogisticModel().fit(X, y))
    monkeypatch.setattr(_newton, "MANY_ROWS", 1_000)
    np.testing.assert_allclose(theta(LogisticModel().fit(X, y)), plain, rtol=1e-9)


def test_a_wild_row_hides_no_redundant_column():
    X, y = noisy_line(0)
    X[0] = -1e9
    with pytest.warns(UserWarning, match="redundant in columns 0, 3:"):
        model = LogisticModel().fit(np.c_[X, X[:, 0]], y)
    assert np.isfinite(model.standard_errors_[2:4]).all()


def test_a_penalty_shares_a_weight_between_equal_columns():
    twice = LogisticModel(2).fit(np.c_[SIX_X, SIX_X], SIX_Y).coef_[0]
    np.testing.assert_allclose(twice, LogisticModel(1).fit(SIX_X, SIX_Y).coef_[0, 0] / 2)


def test_tiny_units_under_a_penalty_leave_the_other_columns_alone():
    X, y = noisy_line(0)
    model = LogisticModel(1).fit(X * [1, 1, 1e-12], y)
    np.testing.assert_allclose(theta(model)[:3], theta(LogisticModel(1).fit(X[:, :2], y)))


def test_single_precision_features_give_a_double_precision_fit():
    X, y = noisy_line(0)
    X = (X + 100).astype("float32")
    exact = theta(LogisticModel().fit(X.astype(float), y))
    np.testing.assert_allclose(theta(LogisticModel().fit(X, y)), exact, rtol=1e-10)
    assert sigmoid(np.float32(20)) < 1
    assert cross_entropy(np.float32([1]), np.float32([200])) > 0


def test_a_column_that_is_rarely_set_is_fitted():
    X, y = two_by_two([1_000, 1_000, 1, 2])
    order = np.r_[0, 2_000, 1, 2, 2_001, 3, 4, 2_002, 5:2_000]  # Every third row is sampled.
    assert LogisticModel().fit(X[order], y[order]).coef_ == pytest.approx(np.log(2))


@pytest.mark.parametrize(
    ("count", "named"),
    [(2, "columns 1, 2"), (10, r"columns 1, .* 9, 10"), (11, r"columns 1, .* 10 and 1 more")],
)
def test_at_most_ten_columns_are_named(count, named):
    with pytest.raises(ValueError, match=rf"in {named}\. "):
        LogisticModel().fit(np.c_[SIX_X, np.full((6, count), np.nan)], SIX_Y)


def test_new_rows_are_checked_as_the_training_rows_were():
    with pytest.raises(NotFittedError):
        LogisticModel().predict(SIX_X)
    model = LogisticModel().fit(pd.DataFrame({"a": SIX_X[:, 0]}), SIX_Y)
    with pytest.raises(ValueError, match="NaN or infinity, in column 'a'"):
        model.predict(pd.DataFrame({"a": [1, np.inf]}))
    for kind in ["timedelta64[s]", "datetime64[s]", "datetime64[s, UTC]"]:
        with pytest.raises(ValueError, match=r"NaT.*\['a'\]"):
            model.predict(pd.DataFrame({"a": pd.Series([1, None], dtype=kind)}))


def test_an_even_chance_goes_to_class_0_and_a_score_can_be_weighted():
    model = LogisticModel().fit([[-1], [-1], [1], [1]], ["a", "b", "a", "b"])
    assert model.predict([[0]]).tolist() == ["a"]
    assert model.score([[0], [0]], ["a", "b"], sample_weight=[3, 1]) == 0.75


@pytest.mark.parametrize("l2", [np.inf, np.nan, "1", None])
def test_a_penalty_that_is_no_number_is_refused(l2):
    with pytest.raises(ValueError, match="l2 must"):
        LogisticModel(l2).fit(SIX_X, SIX_Y)


def test_the_limit_on_columns_is_inclusive(monkeypatch):
    monkeypatch.setattr(_model, "MOST_COLUMNS", 1)
    assert LogisticModel().fit(SIX_X, SIX_Y).coef_.shape == (1, 1)


def test_a_saved_model_names_no_private_module():
    assert b"logistic._model" not in pickle.dumps(LogisticModel())


def test_labels_held_as_objects_keep_their_kind():
    for labels, kind in [(["no", "yes"], "O"), ([0, 1], "i"), ([False, True], "b")]:
        y = np.array(labels, dtype=object)[SIX_Y]
        assert LogisticModel().fit(SIX_X, y).predict(SIX_X).dtype.kind == kind


def test_a_lone_class_is_named():
    with pytest.raises(ValueError, match="one class, stay"):
        LogisticModel().fit(SIX_X, ["stay"] * 6)


def test_warnings_point_at_the_callers_line():
    with pytest.warns(UserWarning) as caught:
        LogisticModel().fit([[0, 1], [1, 1]], [0, 1])
    assert [warning.category for warning in caught] == [UserWarning, ConvergenceWarning]
    assert {warning.filename for warning in caught} == {__file__}


def test_a_star_import_gives_every_public_name():
    exec("from helpers.logistic import *", names := {})
    assert {name for name in dir(logistic) if name[0] != "_"} <= set(names)
