"""What is refused, what is left out, and what stays text."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from tests.helpers.inference.running import explain, patients

ROWS = np.arange(400)
UNFIT = {
    "patient_id": (ROWS + 7, "as an id or free text does"),
    "remark": ([f"seen on round {row % 150}" for row in ROWS], "a category's limit is 60"),
    "admitted": (pd.date_range("2020-01-01", periods=400), "holds dates"),
    "country": ("uk", "is constant"),
    "blank": (np.nan, "is empty"),
}
COUNTS = pd.DataFrame({"drug": list("aabb"), "y": [1, 0, 1, 0], "total": [10, 90, 30, 70]})


@pytest.mark.parametrize("name", UNFIT)
def test_an_unfit_predictor_is_named(tmp_path, name):
    values, why = UNFIT[name]
    with pytest.raises(ValueError, match=f"'{name}' .*{why}"):
        explain(tmp_path, patients().assign(**{name: values}), predictors=["age", name])


@pytest.mark.parametrize("predictors", [None, []])
def test_with_none_listed_it_takes_those_that_will_do(tmp_path, predictors):
    table = patients().assign(**{name: values for name, (values, _) in UNFIT.items()})
    table = table.assign(row=ROWS, seldom=np.where(ROWS < 50, ROWS / 7, np.nan))
    run = explain(tmp_path, table, "design", predictors=predictors)
    assert run.design.columns == ["age", "smoker", "ward"]
    assert [note.split("'")[1] for note in run.remarks] == [*UNFIT, "row", "seldom"]


@pytest.mark.parametrize(
    ("more", "settings", "message"),
    [
        ({"months": lambda t: 12 * t.age + 6}, {}, r"\['age', 'months'\] are exactly collinear"),
        ({"wing": lambda t: t.ward == "east"}, {}, r"\['ward', 'wing'\] are exactly collinear"),
        ({"pack": lambda t: t.age.where(t.smoker == 1)}, {}, "'smoker' is constant in the rows"),
        ({"gap": lambda t: t.age.where(t.y == 0)}, {}, "leaves 0 with the event"),
        ({"age": lambda t: t.age.mask(t.index == 3, 10**9)}, {}, "'age' holds 1e.09"),
        ({"a": ROWS % 59, "b": ROWS % 53}, {"categories": ["a", "b"]}, "limits are 100 terms"),
        ({}, {"predictors": ["age", "y"]}, "cannot explain itself"),
        ({}, {"predictors": ["Age"]}, "Did you mean 'age'"),
        ({}, {"predictors": "age"}, "takes a list"),
        ({}, {"positive": None}, "Set positive"),
        ({}, {"baselines": {"ward": "south"}}, "Choose its baseline from"),
        ({}, {"baselines": {"age": 40}}, "must be in categories"),
        ({}, {"steps": {"age": 0}}, "a number above 0"),
    ],
)
def test_refusals(tmp_path, more, settings, message):
    settings = {"predictors": list(dict.fromkeys(["age", "smoker", "ward", *more]))} | settings
    with pytest.raises((ValueError, TypeError), match=message):
        explain(tmp_path, patients().assign(**more), **settings)


@pytest.mark.parametrize("count", [-3, 2.5, np.nan])
def test_a_bad_count(tmp_path, count):
    with pytest.raises(ValueError, match="whole number of people, 0 or more, but row 2 "):
        explain(tmp_path, COUNTS.assign(total=[10, count, 30, 70]), count_column="total")


@pytest.mark.parametrize("predictors", [None, ["drug"], ["drug", "total"]])
def test_a_table_of_counts_is_asked_about(tmp_path, predictors):
    with pytest.raises(ValueError, match="Is 'total' a count"):
        explain(tmp_path, COUNTS.assign(percent=[5.5, 45.5, 15.5, 35.5]), predictors=predictors)


def test_events_out_of_a_total_are_explained(tmp_path):
    with pytest.raises(ValueError, match="give each group two rows"):
        explain(tmp_path, COUNTS.assign(y=[1, 40, 3, 7]), count_column="total")


def test_the_question_can_be_answered_with_no(tmp_path):
    table = pd.DataFrame({"day": ROWS // 2 * 3, "age": patients().age, "y": ROWS % 2})
    with pytest.raises(ValueError, match="count_column = False"):
        explain(tmp_path, table)
    assert "Analysed: 400 rows" in explain(tmp_path, table, "rows", count_column=False).said


def test_levels_are_merged_ordered_and_blanked(tmp_path):
    table = patients().assign(
        grade=np.array([10, 2, 9, 99])[ROWS % 4],
        sex=np.array(["F", "M", "M", " m", "f", "F", "F"])[ROWS % 7],
        gene=np.array(["AA", "Aa", "aa"])[ROWS % 3],
    )
    settings = {"predictors": ["grade", "sex", "gene"], "missing_codes": {"grade": 99}}
    run = explain(tmp_path, table, "design", categories=["grade"], **settings)
    assert "grade = 9 vs 2 grade = 10 vs 2 sex = M vs F gene = Aa vs AA gene = aa vs AA" in run.said
    assert "'grade' lacks 100" in run.said


def test_no_question_is_asked_about_an_unused_column(tmp_path):
    table = patients().assign(seen=np.where(ROWS % 2, "01/02/2024", "03/04/2024"))
    assert "Analysed: 400" in explain(tmp_path, table, "rows", predictors=["age"]).said
    with pytest.raises(ValueError, match="dayfirst"):
        explain(tmp_path, table, predictors=["age", "seen"])


def test_any_name_stays_text(tmp_path):
    names = ["=1+1", r"cost $\x$ 'a' " + '"b"', "<b>年齢</b>", "__import__('sys').exit()"]
    table = patients().set_axis(names, axis=1)
    table[names[2]] = table[names[2]].replace({"east": "=A1", "north": "<i>", "west": "$شرق$"})
    files = {"output_path": tmp_path / "out.xlsx", "report_path": tmp_path / "report.html"}
    run = explain(tmp_path, table, target=names[3], **files)
    assert run.ratios.odds_ratio[0] == pytest.approx(explain(tmp_path, patients()).of.iloc[0, 0])
    cell = openpyxl.load_workbook(files["output_path"]).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    page = BeautifulSoup(files["report_path"].read_text(encoding="utf-8"), "html.parser")
    assert page.find_all(["b", "i"]) == []
    assert all(name in page.text for name in names)
