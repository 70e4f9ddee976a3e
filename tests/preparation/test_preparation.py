import numpy as np
import pandas as pd
import pytest

from helpers.preparation import Tidy, column_jobs, sample_rows, split_advice, splits
from helpers.tables import read_table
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


def test_a_sample_keeps_the_shares_and_the_rare_class():
    y = np.repeat([0, 1, 2], [9_000, 990, 10])
    assert np.bincount(y[sample_rows(y, 1_000)]).tolist() == [900, 99, 10]
    assert sample_rows(y, 20_000).tolist() == list(range(10_000))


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


def test_fifty_common_values_are_all_kept():
    table = pd.DataFrame({"state": [f"s{k % 50}" for k in range(5_000)]})
    assert Tidy({"state": "category"}).fit_transform(table).state.nunique() == 50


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
