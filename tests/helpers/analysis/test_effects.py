import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.inspection import partial_dependence as library_dependence
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from skrub import DatetimeEncoder, TableVectorizer

from helpers import analysis
from helpers.analysis import _effects
from helpers.preparation import Tidy, splits

JOBS = {"x": "number", "noise": "number", "side": "category", "day": "date"}


def fitted(classifier, rows, y, jobs=JOBS):
    dates = DatetimeEncoder(add_weekday=True)
    vectorizer = TableVectorizer(low_cardinality="passthrough", datetime=dates)
    return make_pipeline(Tidy(jobs), vectorizer, classifier).fit(rows, y)


@pytest.fixture(scope="module")
def case():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.normal(size=(500, 2)), np.arange(500) * 3, ["x", "noise"])
    rows["side"] = rng.choice(["north", "south"], 500)
    rows["day"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 300, 500), "D")
    z = 2 * rows.x + 2 * (rows.side == "north") + 0.5 * rows.day.dt.day_of_week - 2.5
    y = np.where(rng.random(500) < expit(z), "late", "on time")
    encode = make_column_transformer((OneHotEncoder(), ["side"]), remainder=StandardScaler())
    return rows, y, fitted(make_pipeline(encode, LogisticRegression()), rows, y)


def test_importance_finds_the_columns_that_made_the_labels(case):
    rows, y, model = case
    prepared, folds = analysis.Prepared(model, rows), splits(rows, y)
    models, _, _ = analysis.out_of_fold(model[-1], prepared.features, y, folds)
    importances = analysis.importance(models, prepared, y, folds)
    assert importances.index[0] == "x"
    assert set(analysis.leaned_on(importances)) == {"x", "side", "day"}


def test_partial_dependence_is_scikit_learns(case):
    rows, _, model = case
    prepared = analysis.Prepared(model, rows)
    curve = analysis.partial_dependence(model[-1], prepared, "x")
    grid = {"x": curve.index.to_numpy()}
    expected = library_dependence(
        model, rows, ["x"], custom_values=grid, response_method="predict_proba"
    )
    np.testing.assert_allclose(curve["on time"], expected.average[0], atol=1e-5)
    sides = analysis.partial_dependence(model[-1], prepared, "side")["late"]
    assert sides["north"] == pytest.approx(
        model.predict_proba(rows.assign(side="north"))[:, 0].mean()
    )


def test_a_lines_reasons_are_its_terms_less_their_means(case, monkeypatch):
    rows, _, model = case
    monkeypatch.setattr(_effects, "ROWS_AT_ONCE", 7)
    new = rows[:20]
    found = analysis.reasons(model, new, rows, ["late"] * 20)
    assert found.index.equals(new.index)

    encode, line = model[-1]
    features = encode.transform(model[:-1].transform(rows))
    terms = pd.DataFrame(-line.coef_ * (features - features.mean(axis=0)), rows.index)
    owner = [name.split("__")[1].split("_")[0] for name in encode.get_feature_names_out()]
    terms = terms.T.groupby(owner).sum().T
    for row, reasons in found.iterrows():
        largest = terms.loc[row].sort_values(key=abs, ascending=False)[:3]
        said = {r.split()[0]: float(r.split()[1].strip("()")) for r in reasons if r}
        assert list(said) == list(largest.index[largest.abs() >= 0.05])
        assert said == pytest.approx(largest[list(said)].to_dict(), abs=0.006)


def test_columns_that_matter_only_together_are_both_reasons_for_every_row():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({name: rng.choice(["p", "q"], 600) for name in "abc"})
    y = np.where((rows.a == rows.b) ^ (rng.random(600) < 0.05), "same", "other")
    model = fitted(HistGradientBoostingClassifier(), rows, y, dict.fromkeys("abc", "category"))
    found = analysis.reasons(model, rows[:30], rows, model.predict(rows[:30]))
    for first, second, _ in found.to_numpy():
        assert {first[:4], second[:4]} == {"a (+", "b (+"}
