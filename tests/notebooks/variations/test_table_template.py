"""The table template on other files, with only its settings changed."""

import pickle
import pickletools
import re

import joblib
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from helpers.logistic import sigmoid
from helpers.tables import read_table
from tests.kernels import CellError
from tests.notebooks.variations.running import figure_of, run
from tools.own_data import customers, messages

CUSTOMERS = {"path": "mine.csv", "target": "left", "positive": "yes"}


def run_on(folder, table, z=None, then="", **settings):
    if z is not None:
        draws = np.random.default_rng(99).random(len(table))
        table = table.assign(left=np.where(draws < sigmoid(np.asarray(z)), "yes", "no"))
    table.to_csv(folder / "mine.csv", index=False)
    return run(folder, "table", then, **CUSTOMERS | settings)


def test_a_messy_file_gives_predictions_a_report_and_a_model_that_repeats_them(tmp_path):
    table = customers(1_500)
    table.loc[:9, "left"] = None
    table["row"] = table.row.astype("Int64").mask(table.row == 30)
    table.to_csv(tmp_path / "mine.csv", sep=";", decimal=",", index=False)
    cost = table.columns[0]
    new = pd.concat([table.iloc[[20]]] * 5).drop(columns=["left", "refund"])
    new[cost] = [-2, 3, 3, None, 0.8]
    new["plan"] = ["basic", "basic", "BASIC ", "never seen", "basic"]
    new["region"], new["joined"] = [2, 2, 2, None, 2], None
    new["row"] = ["+44", "NA", "1.10", "x", "007"]
    new.to_excel(tmp_path / "new.xlsx", index=False)

    files = {"output_path": "out.xlsx", "model_path": "model.joblib", "report_path": "report.html"}
    settings = {"leave_out": ["refund"], "categories": ["region"], "false_alarm_cost": 0.15}
    widget = "assert Out[max(Out)]._controls['ratio'].value == 0.15"
    said = run(tmp_path, "table", widget, **CUSTOMERS, **files, **settings, new_path="new.xlsx")
    for line in [
        "no target: 10",
        "Constant: country.",
        "Identifier: row, email.",
        "Should time_column be one of ['joined']?",
        "The winner is the line",
        "'plan' has 1 value(s) not seen before",
    ]:
        assert line in said
    written = pd.read_excel(tmp_path / "out.xlsx", dtype={"row": str}, keep_default_na=False)
    assert written.row.tolist() == new.row.tolist()
    p = written["P(left = yes)"]
    assert p[0] < 0.05 and p[1] > 0.8 and np.isclose(p[1], p[2]) and 0.15 / 1.15 < p[4] < 0.5
    assert written.flagged.tolist() == (p > 0.15 / 1.15).tolist()
    assert written["reason 1"][0].startswith(f"{cost} (-")
    assert written["reason 1"][1].startswith(f"{cost} (+")

    model = joblib.load(tmp_path / "model.joblib")
    with pytest.warns(UserWarning):
        rows = read_table(tmp_path / "new.xlsx", like=model[0].like_)
    flag = written.predicted[1]
    assert flag.lower() == "yes"
    assert model.predict(rows).tolist() == written.predicted.tolist()
    assert (written.predicted == flag).tolist() == written.flagged.tolist()
    np.testing.assert_allclose(model.predict_proba(rows)[:, list(model.classes_).index(flag)], p)
    names = {name for _, name, _ in pickletools.genops(pickle.dumps(model)) if type(name) is str}
    ours = {name for name in names if name.startswith(("helpers", "__main__"))}
    assert ours == {"helpers.preparation"}

    page = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser")
    assert len(page.select("img")) == 3
    assert f"{figure_of(said, 'AUC'):.3f}" in page.text and cost in page.text
    assert "example.org" not in page.text


def test_a_small_file_with_a_rare_class_and_nearly_empty_columns(tmp_path):
    table = customers(200)
    stayed = table.left.str.lower() == "no"
    table["refund"] = np.where(stayed, "none", "paid")
    table["_"], table["customer id"] = table.region, table.row * 1_000
    table["seen once"] = table.joined.where(table.row == 3)
    table["measured once"] = np.where(table.row == 3, 1.5, np.nan)
    said = run_on(tmp_path, table[stayed | ((~stayed).cumsum() <= 6)])
    assert "Would you have 'refund'" in said
    assert "Identifier: row, email, customer id." in said
    assert "0 rows to predict" in said
    assert [path.name for path in tmp_path.iterdir()] == ["mine.csv"]


def test_many_classes_are_told_apart_by_free_text_within_groups(tmp_path):
    table = messages(900, topics=3).assign(patient=np.arange(900) // 3, age=np.arange(900) % 70)
    table.loc[:4, "topic"] = "9"
    settings = {"group_column": "patient", "missing_codes": {"topic": "9"}, "output_path": "o.csv"}
    apart = "assert not set(known.patient.iloc[train]) & set(known.patient.iloc[test])"
    said = run_on(tmp_path, table, then=apart, target="topic", positive=None, **settings)
    assert "Text: text." in said
    assert figure_of(said, "AUC") > 0.75
    written = pd.read_csv(tmp_path / "o.csv")
    P = written[[f"P(topic = Topic {k})" for k in range(3)]]
    np.testing.assert_allclose(P.sum(axis=1), [1] * 5, atol=1e-5)
    assert written.predicted.tolist() == [f"Topic {k}" for k in P.to_numpy().argmax(axis=1)]


def test_a_split_by_time_tests_on_later_rows_and_dates_give_the_local_weekday_and_hour(tmp_path):
    rng = np.random.default_rng(0)
    when = pd.Timestamp("2022-01-01") + pd.to_timedelta(rng.integers(0, 20_000, 2_000), "h")
    z = 3 * (when.day_of_week >= 5) + 2 * np.cos(when.hour * np.pi / 12) - 1
    table = pd.DataFrame({"when": when.astype(str) + rng.choice(["-08:00", "+05:00"], 2_000)})
    table.loc[0, "when"] = None
    later = "assert known.when.iloc[train].max() < known.when.iloc[test].min()"
    said = run_on(tmp_path, table, z, then=later, time_column="when")
    assert figure_of(said, "AUC") > 0.82


@pytest.mark.parametrize(("name", "form"), [("shop_id", "S{:03}"), ("shop", "{}")])
def test_three_hundred_shops_each_keep_their_own_rate(tmp_path, name, form):
    rng = np.random.default_rng(0)
    shops = rng.integers(300, size=15_000)
    table = pd.DataFrame({name: map(form.format, shops)})
    said = run_on(tmp_path, table, rng.normal(0, 1.7, 300)[shops])
    assert figure_of(said, "AUC") > 0.8


def test_nothing_is_learnt_from_noise_and_every_figure_is_at_the_true_rate(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(60_000, 3)).round(2))
    table.columns = ["a", "b", "c"]
    at_the_rate = "np.testing.assert_allclose([happened.mean(), p_held.mean()], 0.001, rtol=0.3)"
    said = run_on(tmp_path, table, -6.9, then=at_the_rate, report_path="report.html")
    assert "Nothing was learnt" in said and "Would you have" not in said
    assert "Nothing was learnt" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("winner", ["splines", "boosting"])
def test_a_bend_calls_for_splines_and_an_interaction_for_boosting(tmp_path, winner):
    a, b = np.random.default_rng(0).normal(size=(2, 2_000)).round(3)
    z = {"splines": a**2 + b - 1, "boosting": 3 * a * b}[winner]
    said = run_on(tmp_path, pd.DataFrame({"a": a, "b": b}), z)
    assert f"The winner is {winner}" in said


def test_two_columns_that_leak_together_are_the_first_to_be_questioned(tmp_path):
    rng = np.random.default_rng(0)
    lent, age = rng.uniform(1_000, 9_000, 3_000).round(), rng.normal(40, 10, 3_000).round(1)
    left = rng.random(3_000) < sigmoid((40 - age) / 14 - 1)
    repaid = (lent - left * rng.uniform(0, 900, 3_000)).round()
    table = pd.DataFrame({"age": age, "lent": lent, "repaid": repaid, "left": left})
    said = run_on(tmp_path, table, positive=True)
    assert set(re.findall(r"Would you have '(\w+)'", said)[:2]) == {"lent", "repaid"}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"target": "Left"}, "Did you mean 'left'"),
        ({"path": "mien.csv"}, "Did you mean 'mine.csv'"),
        ({"leave_out": "dept"}, "take lists"),
        ({"false_alarm_cost": 0}, "above 0"),
        ({}, "Is 'n' a count"),
    ],
)
def test_a_mistake_in_the_settings_or_the_file_is_named(tmp_path, settings, said):
    kinds = pd.MultiIndex.from_product([list("ABCDEF"), ["yes", "no"]], names=["dept", "left"])
    table = kinds.to_frame(index=False).assign(n=np.arange(12) ** 2)
    with pytest.raises(CellError) as caught:
        run_on(tmp_path, table, **settings)
    assert said in str(caught.value)
