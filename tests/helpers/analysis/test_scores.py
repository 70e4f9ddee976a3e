import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binomtest, bootstrap
from sklearn import metrics

from helpers.analysis import column_to_compare, confusions, errors_by, meanings, score_table


def sample(rng, owners, rows_each=1):
    """Labels, a model's answers and groups. The rows of a group share most of their luck."""
    groups = np.repeat(np.arange(owners), rows_each)
    z = rng.normal(-1, 1.5, owners)[groups] + rng.normal(0, 0.3, len(groups))
    y = np.where(rng.random(owners)[groups] < expit(z), "late", "on time")
    P = pd.DataFrame({"late": expit(z), "on time": expit(-z)})
    return y, {"model": (P, np.where(z > -0.7, "late", "on time"))}, groups


def test_the_figures_are_scikit_learns():
    y, said, _ = sample(np.random.default_rng(0), 300)
    (P, decisions), scores = said["model"], score_table(y, said, "late", 0.5)
    (_, misses), (alarms, _) = metrics.confusion_matrix(y, decisions)
    expected = {
        "loss": metrics.log_loss(y, P),
        "AUC": metrics.roc_auc_score(y == "late", P["late"]),
        "accuracy": metrics.accuracy_score(y, decisions),
        "recall": metrics.recall_score(y, decisions, pos_label="late"),
        "precision": metrics.precision_score(y, decisions, pos_label="late"),
        "cost": (misses + 0.5 * alarms) / 300,
    }
    assert {name: one.value for name, one in scores["model"].items()} == pytest.approx(expected)
    assert all(name in meanings(scores).lower() for name in map(str.lower, expected))


def test_the_intervals_agree_with_scipys():
    y, said, _ = sample(np.random.default_rng(1), 1_000)
    (P, decisions), scores = said["model"], score_table(y, said, "late")["model"]
    wilson = binomtest(int(np.sum(y == decisions)), 1_000).proportion_ci(method="wilson")
    assert scores["accuracy"][1:] == pytest.approx(wilson)
    pairs = y == "late", P["late"].to_numpy()
    resampled = bootstrap(
        pairs, metrics.roc_auc_score, paired=True, n_resamples=400, method="percentile", rng=0
    )
    assert scores["AUC"][1:] == pytest.approx(resampled.confidence_interval, abs=0.006)


@pytest.mark.parametrize("rows_each", [1, 8])
def test_the_intervals_cover_the_truth_about_as_often_as_they_say(rows_each):
    rng = np.random.default_rng(2)
    y, said, _ = sample(rng, 200_000)
    truth = score_table(y, said, "late", 3)["model"]
    covered = []
    for _ in range(200):
        y, said, groups = sample(rng, 120, rows_each)
        scores = score_table(y, said, "late", 3, groups)["model"]
        covered.append([s.low <= t.value <= s.high for s, t in zip(scores, truth, strict=True)])
    assert np.all(np.abs(np.mean(covered, axis=0) - 0.95) < 0.045)


def test_many_classes_get_the_mean_auc_even_if_one_is_absent():
    rng = np.random.default_rng(3)
    P = pd.DataFrame(rng.dirichlet(np.ones(3), 200), columns=list("abc"))
    y = np.array([rng.choice(list("abc"), p=row) for row in P.to_numpy()])
    scores = score_table(y, {"m": (P.assign(d=0.0), P.idxmax(axis=1))})["m"]
    assert list(scores.index) == ["loss", "AUC", "accuracy"]
    assert scores["AUC"].value == pytest.approx(metrics.roc_auc_score(y, P, multi_class="ovr"))


def test_a_perfect_score_on_few_rows_is_unsure_and_never_passes_one():
    y, P = ["a"] * 5 + ["b"] * 5, pd.DataFrame({"a": [0.9] * 5 + [0.1] * 5})
    scores = score_table(y, {"m": (P.assign(b=1 - P.a), y)}, "a")["m"]
    assert str(scores["accuracy"]) == "1.000 (0.722 to 1.000)"
    assert scores["AUC"].low < 0.6 and scores["cost"].high > 0.2


def test_with_nothing_flagged_there_is_no_precision():
    P = pd.DataFrame({"a": [0.1] * 4, "b": 0.9})
    scores = score_table(list("abbb"), {"m": (P, list("bbbb"))}, "a")["m"]
    assert str(scores["precision"]) == "-"
    assert scores["AUC"] == (0.5, 0.5, 0.5)


def test_errors_are_counted_within_each_group():
    table = pd.DataFrame({"side": ["North", " north", "North", "South", "South", "unknown"]})
    column = column_to_compare(table, "side", {"side": "left out"}, {"side": "Unknown"})
    errors = errors_by(column, list("yyn" + "nny"), list("yny" + "nnn"), "y")
    assert errors["rows"].to_dict() == {"North": 3, "South": 2, "(no value)": 1}
    rates = errors[["misses", "false alarms"]].map(lambda estimate: estimate.value)
    np.testing.assert_array_equal(rates, [[0.5, 1], [np.nan, 0], [1, np.nan]])


@pytest.mark.parametrize(
    ("job", "rows"),
    [
        ("number", {"1 to 9": 9, "10 to 19": 10, "20 to 29": 10, "30 to 40": 11}),
        ("category", {"(the rest)": 30}),
    ],
)
def test_amounts_are_cut_into_quarters_and_codes_are_not(job, rows):
    column = column_to_compare(pd.DataFrame({"n": range(1, 41)}), "n", {"n": job}, {})
    assert errors_by(column, ["a"] * 40, ["a"] * 40)["rows"].to_dict().items() >= rows.items()


def test_confusions_are_listed_commonest_first():
    table = confusions(list("aaaabb"), list("abbcba"))
    assert table.reset_index().to_numpy().tolist() == [
        ["a", "b", 2, 0.5],
        ["a", "c", 1, 0.25],
        ["b", "a", 1, 0.5],
    ]
