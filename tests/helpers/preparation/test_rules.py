"""Each rule for jobs, splits and tidying, on both sides of its limit."""

import pickle

import numpy as np
import pandas as pd
import pytest

from helpers import preparation
from helpers.preparation import Tidy, column_jobs, sample_rows, split_advice, splits
from helpers.tables import read_table


def cycle(form, distinct, rows=200):
    return [form.format(n % distinct) for n in range(rows)]


@pytest.mark.parametrize(
    ("name", "values", "job"),
    [
        ("x", [5, 5, 5], "constant"),
        ("x", [5, 5, None], "number"),
        ("id", [0.5, 1, 2], "number"),
        ("id", [1, 2, 3], "identifier"),
        ("id", [1, 1, 2, 2], "category"),
        ("shopId", cycle("{}", 40), "category"),
        ("shopId", cycle("{}", 41), "identifier"),
        ("shopId", cycle("{}", 41, 410), "category"),
        ("shopId", cycle("{}", 41, 409), "identifier"),
        ("customer_id", cycle("{}", 41, 410), "identifier"),
        ("ID", cycle("{}", 41, 410), "identifier"),
        ("x", cycle("Corner Shop {}", 41, 410), "category"),
        ("Patient No", cycle("{}", 41), "identifier"),
        ("valid", cycle("{}", 41), "category"),
        ("users", cycle("{}", 41), "category"),
        ("x", np.uint8([101, 102, 108, 103]), "identifier"),
        ("x", [101, 102, 109, 103], "number"),
        ("x", [1, 2, 3, 3], "number"),
        ("x", [1, 2, None, None], "number"),
        ("x", cycle("w{}", 100), "category"),
        ("x", cycle("w{}", 101), "identifier"),
        ("x", cycle("two w{}", 101), "text"),
        ("x", cycle("two w{}", 100), "category"),
        ("x", cycle("two w{}", 41, 100) + cycle("now three w{}", 41, 100), "text"),
        ("x", cycle("now three w{}", 41), "text"),
        ("x", cycle("now three w{}", 40), "category"),
        ("Home Address", cycle("{} High Street", 200), "identifier"),
        ("x", [True, False] * 5, "category"),
    ],
)
def test_a_columns_job(name, values, job):
    assert column_jobs(pd.DataFrame({name: values})) == {name: job}


def test_the_learner_overrules_a_guess():
    table = pd.DataFrame(dict.fromkeys("abc", [0.5, 1.5]))
    jobs = column_jobs(table, leave_out=["a"], categories=["a", "b"])
    assert jobs == {"a": "left out", "b": "category", "c": "number"}
    for argument in ["leave_out", "categories"]:
        with pytest.raises(TypeError, match="take lists"):
            column_jobs(table, **{argument: "a"})
        with pytest.raises(ValueError, match="no column 'z'"):
            column_jobs(table, **{argument: ["z"]})


@pytest.mark.parametrize(
    ("name", "values", "is_group"),
    [
        ("x", cycle("C{}", 41), True),
        ("x", cycle("c{}x", 40), False),
        ("x", cycle("Ward {}", 41), False),
        ("x", ["a" * (n % 41 + 1) for n in range(200)], False),
        ("x", ["a" * (n % 150 + 1) for n in range(200)], True),
        ("x", np.arange(200) % 50 / 4, False),
        ("user", [7] * 9, False),
    ],
)
def test_what_might_be_a_group(name, values, is_group):
    table = pd.DataFrame({name: values})
    assert split_advice(table, column_jobs(table))["group_column"] == [name] * is_group


def as_lists(pairs):
    return [(train.tolist(), test.tolist()) for train, test in pairs]


@pytest.mark.parametrize("times", [np.arange(12), np.arange(12.0), np.arange(12, dtype="uint8")])
def test_time_is_cut_into_six_equal_parts(times):
    pairs = splits(pd.DataFrame({"t": times}), [0, 1] * 6, "t")
    assert as_lists(pairs) == [(list(range(n)), [n, n + 1]) for n in (2, 4, 6, 8, 10)]


def test_uneven_parts_go_by_each_rows_midpoint():
    pairs = splits(pd.DataFrame({"t": range(8)}), [0] * 8, "t")
    assert [test.tolist() for _, test in pairs] == [[1, 2], [3], [4], [5, 6], [7]]


def test_a_row_in_the_year_9999_has_no_time():
    days = np.array([f"{year}-01-01" for year in [*range(2001, 2013), 9999]], "datetime64[us]")
    assert splits(pd.DataFrame({"t": days}), [0, 1] * 6 + [0], "t")[-1][1].tolist() == [10, 11]


def test_a_part_with_a_class_missing_before_it_is_not_held_out():
    pairs = splits(pd.DataFrame({"t": range(12)}), [0] * 7 + [1] * 5, "t")
    assert [test.tolist() for _, test in pairs] == [[8, 9], [10, 11]]


def test_groups_ignore_case_and_each_unknown_is_its_own():
    table = pd.DataFrame({"who": ["Al", "al ", "Bo", None, None]})
    pairs = splits(table, [0] * 5, group_column="who")
    assert sorted(test.tolist() for _, test in pairs) == [[0, 1], [2], [3], [4]]
    assert len(splits(table[:3], [0] * 3, group_column="who")) == 2


def test_a_rare_class_is_in_every_held_out_part():
    y = np.repeat(["a", "b"], [30, 3])
    assert [list(y[test]).count("b") for _, test in splits(pd.DataFrame(), y)] == [1, 1, 1]


@pytest.mark.parametrize("group", [None, "n"])
def test_splits_are_shuffled_and_the_same_each_time(group):
    table, y = pd.DataFrame({"n": range(100)}), [0, 1] * 50
    first, second = (as_lists(splits(table, y, group_column=group)) for _ in range(2))
    assert first == second
    assert len(set(np.diff(first[0][1]))) > 2


def test_a_missing_time_column_is_named():
    with pytest.raises(ValueError, match="no column 'when'"):
        splits(pd.DataFrame({"t": [1, 2]}), [0, 1], "when")


def test_a_sample_is_seeded_and_keeps_fifty_of_a_rare_class():
    y = np.repeat(["a", "b"], [9_900, 100])
    rows = sample_rows(y, 1_000)
    assert list(y[rows]).count("b") == 50
    assert rows.tolist() == sample_rows(y, 1_000).tolist()
    assert np.median(rows) > 4_000


@pytest.mark.parametrize("rows", [100, 20_000])
def test_a_value_is_rare_below_five_rows(rows):
    values = ["kept"] * 5 + ["lost"] * 4
    table = pd.DataFrame({"c": values + ["usual"] * (rows - len(values))})
    assert set(Tidy({"c": "category"}).fit_transform(table).c) == {"kept", "(rare)", "usual"}


def test_each_job_blanks_its_missing_codes_and_keeps_the_index():
    days = np.array(["2024-01-05", "1900-01-01", "9999-12-31"] * 5, "datetime64[us]")
    table = pd.DataFrame(
        {
            "text": ["Good  DAY", "None", None] * 5,
            "category": ["A", "unknown", None] * 5,
            "date": days,
            "number": [1, -1, 99] * 5,
            "identifier": range(15),
        },
        index=range(100, 115),
    )
    codes = {"text": "none", "category": ["Unknown"], "date": "1900-01-01", "number": ["-1", 99]}
    tidied = Tidy({name: name for name in table}, codes).fit_transform(table)
    expected = {
        "text": ["good day", "", ""],
        "category": pd.Categorical(["a", "(missing)", "(missing)"], ["(missing)", "a", "(rare)"]),
        "date": pd.to_datetime(["2024-01-05", None, None]),
        "number": np.float32([1, np.nan, np.nan]),
    }
    pd.testing.assert_frame_equal(tidied[:3], pd.DataFrame(expected, index=range(100, 103)))


def test_with_no_codes_nothing_is_blanked():
    table = pd.DataFrame({"t": ["None"], "flag": [True], "n": np.uint8([0])})
    tidied = Tidy({"t": "text", "flag": "number", "n": "number"}).fit_transform(table)
    assert tidied.iloc[0].tolist() == ["none", 1, 0]


@pytest.mark.parametrize(("job", "old", "kind"), [("number", 1, "f"), ("date", pd.NaT, "M")])
def test_a_new_column_may_be_empty_but_not_of_another_kind(job, old, kind):
    tidy = Tidy({"x": job}).fit(pd.DataFrame({"x": [old]}))
    empty = tidy.transform(pd.DataFrame({"x": [None, None]}, index=[7, 8])).x
    assert (empty.dtype.kind, empty.isna().to_dict()) == (kind, {7: True, 8: True})
    with pytest.raises(ValueError, match=f"held {job}s in training, and now holds soon"):
        tidy.transform(pd.DataFrame({"x": [None, "soon"]}))


@pytest.mark.parametrize(
    ("tidy", "said"),
    [
        (Tidy({"x": "identifier"}), "No column is left"),
        (Tidy({"y": "number"}), "no column 'y'"),
        (Tidy({"x": "number"}, {"z": 9}), "no column 'z'"),
    ],
)
def test_settings_that_fit_no_column_are_refused(tidy, said):
    with pytest.raises(ValueError, match=said):
        tidy.fit(pd.DataFrame({"x": [1]}))


@pytest.mark.parametrize(
    ("job", "values", "kept"),
    [
        ("number", [3, 1, 2], [1, 3]),
        ("date", pd.date_range("2024", periods=3), pd.to_datetime(["2024-01-01", "2024-01-03"])),
        ("category", range(50), range(50)),
        ("category", range(51), []),
        ("category", [*range(51)] * 5 + [99], range(51)),
        ("category", ["b", None, "b", "a"], ["b", "a"]),
        ("text", cycle("w{}", 50), []),
    ],
)
def test_a_saved_model_holds_only_extremes_or_a_categorys_values(job, values, kept):
    saved = pickle.dumps(Tidy({"x": job}).fit(pd.DataFrame({"x": values})))
    assert b"_tidy" not in saved
    assert pickle.loads(saved).like_.x.to_dict() == dict(enumerate(kept))


def test_a_table_that_was_not_read_from_a_file_can_still_guide_one(tmp_path):
    (tmp_path / "new.csv").write_text("x\n007\n")
    like = Tidy({"x": "number"}).fit(pd.DataFrame({"x": [1, 9]})).like_
    assert read_table(tmp_path / "new.csv", like=like).x[0] == 7


def test_a_star_import_gives_every_public_name():
    exec("from helpers.preparation import *", names := {})
    assert {name for name in dir(preparation) if name[0] != "_"} <= set(names)


def test_genotypes_keep_their_case_and_other_categories_do_not():
    rows = pd.DataFrame({"gene": ["AA", "Aa ", "aa"] * 5, "town": ["Ayr", "AYR", "ayr"] * 5})
    tidied = Tidy(dict.fromkeys(rows, "category")).fit_transform(rows)
    assert (list(tidied.gene[:3]), set(tidied.town)) == (["AA", "Aa", "aa"], {"ayr"})
