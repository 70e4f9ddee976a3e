from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, cross_val_score

from helpers.analysis import choose, out_of_fold, rows_to_compare_on, search, target_encoder
from helpers.preparation import splits

WOBBLE = np.array([-2, -1, 0, 1, 2]) / 0.5**0.5  # Its mean is 0, and its standard error 1.


def chosen(rows_a_fold=200, rows_a_group=1, **losses):
    def found(by_fold):
        by_fold = np.broadcast_to(by_fold, 5)
        return SimpleNamespace(
            cv=[(None, range(rows_a_fold))] * 5,
            cv_results_={f"split{k}_test_score": [-9, -loss] for k, loss in enumerate(by_fold)},
            n_splits_=5,
            best_index_=1,
            best_params_={"C": by_fold.mean()},
            estimator=LogisticRegression(),
        )

    groups = np.arange(5 * rows_a_fold) // rows_a_group
    return choose({name: found(loss) for name, loss in losses.items()}, groups)


@pytest.mark.parametrize(("gap", "winner"), [(0.009, "line"), (0.011, "trees")])
def test_the_simplest_within_a_standard_error_wins(gap, winner):
    hard_folds = 0.1 * WOBBLE
    line, trees = 0.4 + gap + hard_folds + 0.01 * WOBBLE, 0.4 + hard_folds
    choice = chosen(baseline=0.7, line=line, trees=trees)
    assert choice.name == winner
    assert pytest.approx(0.4 + gap * (winner == "line")) == choice.model.C
    assert choice.verdict.startswith(f"The winner is {winner}")
    assert ("best, which is trees" in choice.verdict) == (winner == "line")


@pytest.mark.parametrize(("gain", "winner"), [(0.0038, "baseline"), (0.004, "line")])
def test_a_steady_gain_must_still_be_too_large_for_luck(gain, winner):
    choice = chosen(baseline=0.7, line=0.7 - gain)
    assert choice.name == winner
    assert choice.verdict.startswith("Nothing was learnt") == (winner == "baseline")


@pytest.mark.parametrize(
    ("rows_a_group", "error", "winner"),
    [(1, 0.01, "line"), (20, 0.01, "baseline"), (20, 0.004, "line")],
)
def test_a_groups_rows_count_once_unless_the_gain_is_steady(rows_a_group, error, winner):
    assert chosen(200, rows_a_group, baseline=0.7, line=0.68 + error * WOBBLE).name == winner


def test_the_search_and_the_held_out_answers_are_scikit_learns(capsys):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(100, 2)))
    y = np.where(X[0] + rng.normal(size=100) > 0, "b", "a")
    folds, grid = splits(X, y), {"C": [1e-4, 1]}
    searches = {
        "none": search("none", DummyClassifier(), {}, X, y, folds),
        "line": search("line", LogisticRegression(), grid, X, y, folds),
    }
    assert capsys.readouterr().out == "none .....\nline ..........\n"
    choice = choose(searches, np.arange(100))
    expected = -cross_val_score(LogisticRegression(), X, y, cv=folds, scoring="neg_log_loss")
    assert choice.losses["loss"]["line"] == pytest.approx(expected.mean())

    _, y_held, P = out_of_fold(choice.model, X, y, folds)
    order = np.concatenate([rows for _, rows in folds])
    assert y_held.tolist() == y[order].tolist()
    expected = cross_val_predict(LogisticRegression(), X, y, cv=folds, method="predict_proba")
    np.testing.assert_allclose(P, expected[order])


@pytest.mark.parametrize(
    ("values", "ones", "rows"), [(5, 50_000, 20_000), (2_000, 50_000, 40_000), (5, 400, 50_000)]
)
def test_the_sample_grows_for_many_values_or_a_rare_class(values, ones, rows):
    table, y = pd.DataFrame({"shop": np.arange(100_000) % values}), np.arange(100_000) < ones
    some = rows_to_compare_on(table, y, {"shop": "category"})
    assert len(some) == pytest.approx(rows, rel=0.001)
    assert y[some].mean() == pytest.approx(y.mean())


def test_target_encoding_repeats_itself():
    rng = np.random.default_rng(0)
    X, y = rng.integers(9, size=(99, 1)), rng.integers(2, size=99)
    first, second = (target_encoder().fit_transform(X, y) for _ in range(2))
    np.testing.assert_array_equal(first, second)
