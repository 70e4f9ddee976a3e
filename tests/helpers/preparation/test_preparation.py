import pickle
import warnings
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest

from helpers.preparation import Tidy, column_jobs, sample_rows, split_advice, splits
from helpers.tables import read_table
from tests.notebook_text import ROOT
from tools.own_data import messages


def visits(seed, rows=300):
    rng = np.random.default_rng(seed)
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 40, rows), "D")
    table = pd.DataFrame({"day": days, "who": rng.integers(0, 150, rows)})
    return table.mask(rng.random(table.shape) < 0.05), rng.choice(list("abc"), rows)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("time", "group"), [(None, None), ("day", None), (None, "who"), ("day", "who")]
)
def test_splits_keep_their_promises(seed, time, group):
    table, y = visits(seed)
    pairs = splits(table, y, time, group)
    assert len(pairs) == 5
    for train, test in pairs:
        before, after = table.iloc[train], table.iloc[test]
        assert not set(train) & set(test)
        assert set(y[train]) == set(y)
        if time:
            assert before.day.max(skipna=False) < after.day.min(skipna=False)
        if group:
            assert not set(before.who.dropna()) & set(after.who.dropna())
    if time:
        assert after.day.max() == table.day.max()


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"time_column": "word"}, "holds text"),
        ({"time_column": "same"}, "No split by 'same'"),
        ({"group_column": "same"}, "only one value"),
        ({"group_column": "word"}, "every class"),
        ({"group_column": "wodr"}, "Did you mean 'word'"),
    ],
)
def test_an_impossible_split_says_why(settings, said):
    table = pd.DataFrame({"word": list("ab") * 10, "same": 1})
    with pytest.raises(ValueError, match=said):
        splits(table, table.word, **settings)


@pytest.mark.parametrize(
    ("sizes", "kept"),
    [
        ([9_000, 1_000], [900, 100]),
        ([9_900, 100], [4_950, 50]),
        ([9_000, 990, 10], [9_000, 990, 10]),
        ([600, 400], [600, 400]),
    ],
)
def test_a_sample_keeps_the_true_shares_and_grows_to_hold_a_rare_class(sizes, kept):
    y = np.repeat(range(len(sizes)), sizes)
    assert np.bincount(y[sample_rows(y, 1_000)]).tolist() == kept


def test_groups_are_dealt_so_that_every_part_has_each_class():
    y = np.repeat(range(77), 10)
    for _, test in splits(pd.DataFrame({"text": np.arange(770) // 2}), y, group_column="text"):
        assert set(np.bincount(y[test])) == {2}


def test_a_reused_label_is_not_offered_as_a_group():
    table = read_table(ROOT / "data/penguins.csv")
    assert split_advice(table, column_jobs(table))["group_column"] == []
    table["Species"] = table.groupby("Individual ID")["Species"].transform("first")
    assert split_advice(table, column_jobs(table))["group_column"] == ["Individual ID"]


def test_jobs_and_advice():
    count = np.arange(200)
    table = pd.DataFrame(
        {
            "n": np.where(count == 7, np.nan, count),
            "customer_id": count // 2 * 1_000,
            "code": [f"C{k % 60}" for k in count],
            "store ID": count % 4,
            "paid": count * 50,
            "Name": [f"Family{k}, Given Middle" for k in count],
            "review": messages(200).text,
            "感想": [f"とても良い商品でした{k}" for k in count],
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(count, "D"),
            "empty": np.nan,
        }
    )
    jobs = column_jobs(table)
    assert list(jobs.values()) == [
        *("identifier", "identifier", "category", "category", "number"),
        *("identifier", "text", "text", "date", "constant"),
    ]
    advice = {"time_column": ["day"], "group_column": ["customer_id", "code", "store ID"]}
    assert split_advice(table, jobs) == advice


def test_a_value_with_many_rows_is_kept_however_small_its_share():
    table = pd.DataFrame({"shop": [f"s{k % 201}" for k in range(201 * 500)]})
    assert Tidy({"shop": "category"}).fit_transform(table).shop.nunique() == 201


@pytest.mark.parametrize(("most_cells", "kept"), [(1, 300), (2_000_000, 400), (None, 1_000)])
def test_only_a_limit_on_dense_cells_cuts_a_long_list_of_values(most_cells, kept):
    table = pd.DataFrame({"shop": [f"s{k % 1_000}" for k in range(5_000)]})
    assert len(Tidy({"shop": "category"}, None, most_cells).fit(table).common_["shop"]) == kept


def test_versions_stay_apart_as_categories():
    table = pd.DataFrame({"version": ["1.1", "1.10"] * 5})
    assert set(Tidy({"version": "category"}).fit_transform(table).version) == {"1.1", "1.10"}


def test_rows_that_respell_a_category_are_stopped_but_new_remarks_are_not(tmp_path):
    old = pd.DataFrame({"sex": ["MALE", "FEMALE"] * 10, "remark": [None] * 15 + ["ill"] * 5})
    like = Tidy(dict.fromkeys(old, "category")).fit(old).like_
    (tmp_path / "new.csv").write_text("sex,remark\nM,late\nF,early\nmale,\n")
    with pytest.raises(ValueError, match="'sex' has values that the model never saw in 2 of 3"):
        read_table(tmp_path / "new.csv", like=like)
    with pytest.warns(UserWarning, match="not seen before"):
        assert len(read_table(tmp_path / "new.csv", like=like, allow_unseen=["sex"])) == 3


def test_a_model_saved_under_other_versions_says_which_before_anything_else_is_opened():
    tidy = Tidy({"x": "number"}).fit(pd.DataFrame({"x": [1]}))
    with warnings.catch_warnings(action="error"):
        pickle.loads(pickle.dumps(tidy))
    tidy.versions_.saved_with["skrub"] = "0.1.0"
    damaged = pickle.dumps(tidy).replace(b"DataFrame", b"GoneFrame")
    said = rf"saved with skrub 0.1.0, and this is {version('skrub')}\. .* skrub==0.1.0"
    with pytest.warns(UserWarning, match=said), pytest.raises(AttributeError, match="GoneFrame"):
        pickle.loads(damaged)


def test_tidy_folds_blanks_and_lumps():
    old = pd.DataFrame({"age": [30, 999] * 5, "zone": [3] * 9 + [4], "side": ["North"] * 10})
    tidy = Tidy({"age": "number", "zone": "category", "side": "category"}, {"age": 999}).fit(old)
    new = pd.DataFrame({"side": [" NORTH", "x"], "zone": [3.0, 4.0], "age": [999, 31]})
    assert tidy.transform(new).fillna({"age": -1}).to_dict("list") == {
        "age": [-1, 31],
        "zone": ["3", "(rare)"],
        "side": ["north", "(rare)"],
    }
    with pytest.raises(ValueError, match="'age' held numbers.*like"):
        tidy.transform(new.assign(age="1,5"))
    with pytest.raises(ValueError, match=r"lack columns.*'zone'"):
        tidy.transform(new.drop(columns="zone"))


def test_unseen_values_of_a_numeric_category_are_counted(tmp_path):
    (tmp_path / "old.csv").write_text("region;age\n1000;20,5\n3000;30\n9000;40\n")
    (tmp_path / "new.csv").write_text("region;age\n2000;25\n3.000;35\n2000;21\n;22\n")
    table = read_table(tmp_path / "old.csv")
    tidy = Tidy(column_jobs(table, categories=["region"])).fit(table)
    with pytest.warns(UserWarning, match=r"'region' has 2 value\(s\) not seen before") as caught:
        new = read_table(tmp_path / "new.csv", like=tidy.like_)
    assert len(caught) == 1
    assert new.region[1] == 3000
