"""Project 4: careful work passes, and each kind of carelessness fails for a reason of its own."""

import io
import json
import re
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, SplineTransformer

from helpers.exercises import check
from log_odds.checker import visits
from log_odds.checker.judge import judge
from log_odds.checker.tasks import project4
from log_odds.classroom.grading.unseen import with_unseen
from log_odds.classroom.grading.values import encode
from log_odds.classroom.grading.worker_reports import DISAGREES, verdict_in
from tests.notebook_text import ROOT

TABLE = pd.read_csv(ROOT / "data/visits.csv")
ROWS, Y = TABLE.drop(columns="missed"), TABLE["missed"]
TEXT_COLUMNS = ["has_job", "area", "booked_by"]


def features(rows, unknown_age=54):
    is_app = rows["booked_by"] == "app"
    return rows.assign(
        age=rows["age"].replace(999, unknown_age),
        no_age=rows["age"] == 999,
        slot=rows["has_job"] + rows["hour"].astype(str),
        app_lately=is_app & (rows["date"] >= "2025-08-15"),
    )


def regression(
    age_degree=2,
    categories=("slot", "booked_by"),
    numbers=("days_ahead", "no_age", "app_lately"),
    unknown_age=54,
):
    columns = make_column_transformer(
        (SplineTransformer(n_knots=2, degree=age_degree), ["age"]),
        (OneHotEncoder(), list(categories)),
        ("passthrough", list(numbers)),
    )
    prepare = FunctionTransformer(partial(features, unknown_age=unknown_age))
    return make_pipeline(prepare, columns, LogisticRegression(solver="newton-cholesky"))


def as_numbers(rows):
    return rows[["age", "km", "hour", "days_ahead"]].assign(
        has_job=rows["has_job"] == "yes",
        app=rows["booked_by"] == "app",
        day=pd.to_datetime(rows["date"]).astype("int64"),
    )


def boosting():
    trees = HistGradientBoostingClassifier(max_depth=4, early_stopping=False, random_state=0)
    return make_pipeline(FunctionTransformer(lambda r: as_numbers(r).drop(columns="km")), trees)


def deep_trees():
    trees = RandomForestClassifier(30, random_state=0)
    return make_pipeline(FunctionTransformer(lambda r: as_numbers(r).join(r["customer"])), trees)


def last_month():
    return ROWS.index[ROWS["date"] < "2025-12"], ROWS.index[ROWS["date"] >= "2025-12"]


def shuffled():
    return train_test_split(ROWS.index, random_state=0)


def shuffled_since_the_drift():
    return train_test_split(ROWS.index[ROWS["date"] >= "2025-10"], random_state=0)


def handed_over(model, split=last_month, threshold=0.25):
    inside, outside = split()
    held_out = model.fit(ROWS.loc[inside], Y[inside]).predict_proba(ROWS.loc[outside])
    forecast = log_loss(Y[outside], held_out)
    return {"model": model.fit(ROWS, Y), "threshold": threshold, "expected_loss": forecast}


@cache
def careful(model=regression):
    return handed_over(model())


# Each but the last differs from the careful regression in one choice.
CARELESS = {
    "a column from after the outcome": (
        lambda: handed_over(regression(numbers=["days_ahead", "no_age", "app_lately", "messages"])),
        r"no better than the baseline.*far worse.*Of all the visits, it expects \d%",
    ),
    "a code read as a number": (
        lambda: handed_over(regression(unknown_age=999)),
        r"for loss.*Where age is \d\d to",
    ),
    "a line for a curve": (
        lambda: handed_over(regression(age_degree=1)),
        r"for loss.*Where age is \d\d to",
    ),
    "no interaction": (
        lambda: handed_over(regression(categories=["has_job", "hour", "booked_by"])),
        r"for loss.*any one column at a time",
    ),
    "no drift": (
        lambda: handed_over(regression(numbers=["days_ahead", "no_age"])),
        r"for loss.*Where booked_by is app",
    ),
    "a forecast from shuffled rows": (
        lambda: handed_over(regression(), shuffled),
        r"target for forecast\..*worse next month than you forecast.*against 17% before",
    ),
    "a threshold of a half": (
        lambda: careful() | {"threshold": 0.5},
        r"target for cost\..*It calls [12]\d% of the visits",
    ),
    "customers learnt by heart": (
        lambda: handed_over(deep_trees(), shuffled_since_the_drift),
        r"does (far )?worse.*the tenth that it thinks riskiest",
    ),
}
CURES = "leak|999|spline|interaction|drift|overfit|shuffl|group|messages|customer|cause"


@pytest.mark.parametrize("model", [regression, boosting])
def test_careful_work_passes_whatever_the_teachers_seed(model):
    for key in range(3):
        verdict = judge(with_unseen("next_month", key), careful(model))
        assert verdict.status == "Right", verdict


@pytest.mark.parametrize("fault", CARELESS)
def test_careless_work_is_told_what_was_seen_and_not_the_cure(fault):
    make, symptom = CARELESS[fault]
    handover = make()
    result = check("next_month", handover)
    assert result.message.startswith("Wrong.")
    assert re.search(symptom, result.message, re.DOTALL), result.message
    assert not re.search(CURES, result.message, re.IGNORECASE)
    assert not project4.assess(project4.tried(handover, 7), 7).passed


def test_a_gloomy_forecast_is_not_honest_either_and_the_loss_is_not_given_away():
    message = check("next_month", careful() | {"expected_loss": 0.69}).message
    assert "far better next month than you forecast" in message
    assert not re.search(r"\b0\.\d", message)


def test_the_truth_scores_all_the_way_and_the_baseline_none_of_it():
    chances, threshold, loss = project4.ideal(0)
    findings = project4.assess((chances, threshold, loss), 0).findings
    assert findings["loss"].startswith("100%")
    assert ", 100%" in findings["cost"]
    findings = project4.assess((np.full_like(chances, project4.BASELINE), 0, loss), 0).findings
    assert findings["loss"] == "no better than the baseline"
    assert findings["cost"] == "£10.00 a visit, no better than calling everyone"


def test_the_true_chances_are_those_by_which_the_table_was_drawn(monkeypatch):
    """The check averages over outcomes. Here they are drawn, for a year like next month."""
    bookings = visits._bookings
    monkeypatch.setattr(visits, "_bookings", lambda rng, month, count: bookings(rng, 12, count))
    monkeypatch.setattr(visits, "CUSTOMERS_A_MONTH", 1_500)
    drawn, model = visits.past_year(), careful()["model"]
    rows, chances = visits.next_month(1, 18_000)
    assert drawn["missed"].mean() == pytest.approx(chances.mean(), abs=0.007)
    seen = log_loss(drawn["missed"], model.predict_proba(drawn))
    assert seen == pytest.approx(project4.loss(chances, model.predict_proba(rows)[:, 1]), abs=0.007)


def test_the_table_is_the_simulators_and_next_month_reads_like_it():
    pd.testing.assert_frame_equal(visits.past_year(), TABLE)
    assert round(Y.mean(), 3) == project4.BASELINE
    rows, _ = project4.month(0)
    pd.testing.assert_frame_equal(rows, pd.read_csv(io.StringIO(rows.to_csv(index=False))))
    assert list(rows) == list(ROWS)
    assert rows["date"].str.startswith("2026-01").all()
    assert not rows["customer"].isin(TABLE["customer"]).any()
    assert not rows.equals(project4.month(1)[0])


@pytest.mark.parametrize(
    "form",
    [
        lambda P, rows: P[:, 1].tolist(),
        lambda P, rows: P[:, 1:],
        lambda P, rows: pd.Series(P[:, 1], rows.index).sort_values(),
        lambda P, rows: rows.pop("age") * 0 + P[:, 1],
    ],
)
def test_a_function_may_stand_for_the_model(form):
    model = careful()["model"]
    handover = careful() | {"model": lambda rows: form(model.predict_proba(rows), rows)}
    assert check("next_month", handover).message == check("next_month", careful()).message


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"threshold": ...}, "has no 'threshold'"),
        ({"threshold": 25}, "from 0 to 1"),
        ({"expected_loss": -0.5}, "never negative"),
        ({"expected_loss": np.array([0.5, 0.6])}, "one number"),
        ({"model": "mine"}, "must have predict_proba"),
        ({"model": lambda rows: rows["area"]}, "must return numbers"),
        ({"model": lambda rows: 0.3}, "returned the shape ()"),
        ({"model": lambda rows: rows["km"]}, "outside 0 to 1"),
        ({"model": lambda rows: rows["km"] > 5}, "decisions"),
        ({"model": lambda rows: rows["km"].mask(rows["age"] == 999)}, "NaN for"),
        ({"model": lambda rows: rows["missed"]}, "KeyError"),
    ],
)
def test_a_handover_that_cannot_be_tried_is_told_why(change, complaint):
    assert complaint in check("next_month", careful() | change).message


def test_a_bare_model_is_asked_for_the_rest():
    assert "Give check the dictionary" in check("next_month", careful()["model"]).message


def test_the_grader_scores_the_hidden_month_itself_and_takes_no_right_on_trust(tmp_path):
    def reported(seeds):
        results = [[project4.tried(careful(), seed) for seed in seeds]]
        report = {"status": "Right", "summary": "", "evidence": {}, "cause": ""}
        report["results"] = json.loads(json.dumps(encode(results)))
        return verdict_in(report, "next_month", 5, tmp_path)

    seen, hidden = (seed for (seed,) in with_unseen("next_month", 5).cases)
    assert reported([seen, hidden]).status == "Right"
    (_, another) = (seed for (seed,) in with_unseen("next_month", 6).cases)
    assert len({seen, hidden, another}) == 3
    p, threshold, forecast = project4.tried(careful(), hidden)
    results = encode([[project4.tried(careful(), seen), (p[::-1], threshold, forecast)]])
    assert (
        verdict_in({"status": "Right", "results": results}, "next_month", 5, tmp_path) is DISAGREES
    )


def test_the_solutions_boosting_meets_the_targets_as_it_says():
    def coded(rows):
        codes = {name: pd.factorize(rows[name], sort=True)[0] for name in TEXT_COLUMNS}
        days = (pd.to_datetime(rows["date"]) - pd.Timestamp("2025-01-01")).dt.days
        return rows.assign(date=days, **codes).drop(columns="messages")

    trees = HistGradientBoostingClassifier(max_depth=4, early_stopping=False)
    result = check("next_month", handed_over(make_pipeline(FunctionTransformer(coded), trees)))
    assert result.passed, result.message
