import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import optimize
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from helpers import datasets
from helpers.logistic import LogisticModel, _newton, sigmoid

pytestmark = pytest.mark.filterwarnings("error")

SIX_X, SIX_Y = np.arange(1.0, 7)[:, None], np.array([0, 0, 1, 0, 1, 1])


def sample(seed, rows=400, columns=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    return X, (rng.random(rows) < sigmoid(X @ rng.normal(size=columns) - 0.5)).astype(int)


def theta(model):
    return np.append(model.intercept_, model.coef_)


@pytest.mark.parametrize("l2", [0.0, 1.0])
def test_it_is_a_scikit_learn_estimator(l2):
    with warnings.catch_warnings(action="ignore"):
        results = check_estimator(LogisticModel(l2), on_fail=None)
    assert len(results) > 40
    assert [result for result in results if result["status"] == "failed"] == []


def test_the_published_challenger_table():
    flights = datasets.challenger()
    model = LogisticModel().fit(flights[["temperature"]], flights.damaged)
    np.testing.assert_allclose(theta(model), [15.0429, -0.2322], atol=5e-5)
    np.testing.assert_allclose(model.standard_errors_, [7.3786, 0.1082], atol=5e-5)
    forecast = model.predict_proba(pd.DataFrame({"temperature": [31]}))
    assert forecast[0, 1] == pytest.approx(0.9996, abs=5e-5)


def test_the_six_points_with_and_without_the_default_penalty():
    np.testing.assert_allclose(
        theta(LogisticModel().fit(SIX_X, SIX_Y)), [-4.249097, 1.214028], atol=1e-6
    )
    assert LogisticModel(l2=1).fit(SIX_X, SIX_Y).coef_ == pytest.approx(0.767, abs=5e-4)


@pytest.mark.parametrize("seed", range(10))
def test_it_equals_statsmodels_whatever_the_units(seed):
    X, y = sample(seed, rows=3_000)
    reference = sm.Logit(y, sm.add_constant(X + 3)).fit(disp=False, tol=1e-12)
    units = np.array([1, 1e-6, 1, 1e6, 1e12])
    model = LogisticModel().fit((X + 3) * units[1:], y)
    np.testing.assert_allclose(theta(model) * units, reference.params, rtol=1e-8)
    np.testing.assert_allclose(model.standard_errors_ * units, reference.bse, rtol=1e-6)


def test_a_large_offset_changes_only_the_intercept():
    X, y = sample(0)
    np.testing.assert_allclose(
        LogisticModel().fit(X + 1e8, y).coef_, LogisticModel().fit(X, y).coef_, rtol=1e-6
    )


@pytest.mark.parametrize("l2", [0.01, 1, 1_000])
def test_it_equals_scikit_learns_penalised_fit(l2):
    X, y = load_breast_cancer(return_X_y=True)
    reference = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-12).fit(X, y)
    model = LogisticModel(l2).fit(X, y)
    assert (model.coef_.shape, model.intercept_.shape) == ((1, 30), (1,))
    np.testing.assert_allclose(theta(model), theta(reference), rtol=1e-6)


@pytest.mark.parametrize("labels", [["churn", "stay"], [1, 2], [-1, 1], [False, True], [0.5, 1.5]])
def test_any_two_labels(labels):
    model = LogisticModel().fit(SIX_X, np.array(labels)[SIX_Y])
    assert model.predict([[0], [9]]).tolist() == labels


def test_it_works_in_a_grid_search():
    X, y = sample(1)
    grid = {"logisticmodel__l2": [1.0, 1e6]}
    pipeline = make_pipeline(StandardScaler(), LogisticModel())
    search = GridSearchCV(pipeline, grid, scoring="neg_log_loss").fit(X, np.where(y, "yes", "no"))
    assert search.best_params_ == {"logisticmodel__l2": 1.0}


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[-2], [-1], [1], [2]], [0, 0, 1, 1]),
        ([[-1], [0], [0], [1]], [0, 0, 1, 1]),
        (np.c_[SIX_X, [0, 0, 0, 0, 0, 1]], SIX_Y),
        load_breast_cancer(return_X_y=True),
    ],
)
def test_separation_warns_and_gives_finite_weights(X, y):
    with pytest.warns(ConvergenceWarning, match="separable.*l2"):
        model = LogisticModel().fit(X, y)
    assert np.isfinite(theta(model)).all()
    assert np.isinf(model.standard_errors_).all()


@pytest.mark.parametrize("seed", range(100))
def test_it_warns_just_when_a_linear_program_finds_separation(seed):
    X, y = sample(seed, rows=25, columns=3)
    X = X.round() if seed % 2 else X**3
    margins = np.c_[np.ones(len(y)), X] * (2 * y - 1)[:, None]
    best = linprog(-margins.sum(axis=0), -margins, np.zeros(len(y)), bounds=(-1, 1))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        LogisticModel().fit(X, y)
    assert ["separable" in str(warning.message) for warning in caught] == [True] * int(
        -best.fun > 1e-6
    )


def test_a_far_outlier_is_not_mistaken_for_separation():
    model = LogisticModel().fit(np.r_[SIX_X, [[1e6]]], [*SIX_Y, 1])
    assert model.coef_ == pytest.approx(1.214028, abs=1e-6)


@pytest.mark.parametrize(
    ("extra", "named"), [("1 - d", "columns 'd', 'extra'"), ("0.1", "column 'extra'")]
)
def test_redundant_columns_are_named_and_predictions_stay_right(extra, named):
    X, y = sample(2, columns=2)
    plain = pd.DataFrame({"x": X[:, 0], "d": 1.0 * (X[:, 1] > 0)})
    padded = plain.assign(extra=plain.eval(extra))
    with pytest.warns(UserWarning, match=f"redundant in {named}:.*Drop one"):
        model = LogisticModel().fit(padded, y)
    reference = LogisticModel().fit(plain, y)
    np.testing.assert_allclose(model.predict_proba(padded), reference.predict_proba(plain))
    assert model.standard_errors_[1] == pytest.approx(reference.standard_errors_[1])
    assert model.standard_errors_[-1] == np.inf


def test_running_out_of_steps_warns(monkeypatch):
    monkeypatch.setattr(_newton, "MOST_STEPS", 2)
    with pytest.warns(ConvergenceWarning, match="did not converge"):
        LogisticModel().fit(SIX_X, SIX_Y)


@pytest.mark.parametrize(
    ("l2", "X", "y", "said"),
    [
        (0, SIX_X, [1] * 6, "one class.*both"),
        (0, SIX_X, [0, 1, 2] * 2, "3 classes.*Merge"),
        (0, SIX_X, np.array(["a", None] * 3), "missing"),
        (0, [[1, np.nan], [2, 3]], [0, 1], "NaN.*column 1.*SimpleImputer"),
        (0, [[np.inf], [2]], [0, 1], "infinity"),
        (0, SIX_X * 1e200, SIX_Y, "too large"),
        (0, np.zeros((2, 5_001)), [0, 1], "at most 5,000"),
        (-1, SIX_X, SIX_Y, "l2 must"),
    ],
)
def test_bad_input_is_named_with_its_cure(l2, X, y, said):
    with pytest.raises(ValueError, match=said):
        LogisticModel(l2).fit(X, y)


def noisy_line(seed, rows=200):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3))
    return X, (rng.random(rows) < 1 / (1 + np.exp(-X @ [1, -2, 0.5]))).astype(int)


def test_a_column_that_is_constant_but_for_rounding_is_constant():
    X, y = noisy_line(0)
    with pytest.warns(UserWarning, match="redundant in column 3"):
        model = LogisticModel().fit(np.c_[X, np.where(X[:, 0] > 0, 0.3, 0.1 + 0.2)], y)
    np.testing.assert_allclose(model.coef_[0], [*LogisticModel().fit(X, y).coef_[0], 0], atol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize("columns", [[0], [0, 1], [0, 1, 2]])
@pytest.mark.parametrize("seed", range(6))
def test_one_wild_row_still_gives_the_optimum(seed, columns, l2):
    X, y = noisy_line(seed)
    X[0, columns], y[0] = 99_999_999, seed % 2
    model = LogisticModel(l2).fit(X, y)
    w, b = model.coef_[0], model.intercept_[0]

    # The wild row only forbids scores on its wrong side, so a constrained fit of the rest agrees.
    def loss(theta):
        margin = (2 * y[1:] - 1) * (X[1:] @ theta[1:] + theta[0])
        return np.logaddexp(0, -margin).sum() + l2 * theta[1:] @ theta[1:] / 2

    side = {"type": "ineq", "fun": lambda theta: (2 * y[0] - 1) * theta[1:][columns].sum()}
    best = optimize.minimize(loss, np.zeros(4), constraints=side, tol=1e-12).x
    np.testing.assert_allclose([b, *w], best, atol=1e-4)


@pytest.mark.parametrize("labels", [(0, 1), (False, True), ("no", "yes")])
def test_labels_in_an_object_array(labels):
    X, y = noisy_line(0)
    held = np.array(labels, dtype=object)[y]
    assert LogisticModel().fit(X, held).score(X, held) == LogisticModel().fit(X, y).score(X, y)


@pytest.mark.parametrize(
    "form", [pd.DataFrame, np.asarray, lambda d: pd.DataFrame(d).assign(x=1.5)]
)
def test_a_missing_date_is_refused(form):
    dates = np.array([["2024-01-01"], ["NaT"], ["2024-03-01"], ["2024-02-01"]], "datetime64[s]")
    with pytest.raises(ValueError, match="NaT"):
        LogisticModel(1).fit(form(dates), [0, 1, 0, 1])


@pytest.mark.parametrize("l2", [0, 1])
def test_a_start_from_some_rows_changes_nothing(l2, monkeypatch):
    X, y = noisy_line(0, rows=3_000)
    plain = LogisticModel(l2).fit(X, y)
    monkeypatch.setattr(_newton, "MANY_ROWS", 1_000)
    started = LogisticModel(l2).fit(X, y)
    np.testing.assert_allclose(started.coef_, plain.coef_, rtol=1e-9)
    np.testing.assert_allclose(started.standard_errors_, plain.standard_errors_, rtol=1e-6)
