import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from helpers import analysis
from helpers.preparation import column_jobs
from helpers.tables import read_table


@pytest.mark.parametrize(
    ("values", "positive", "names", "flag"),
    [
        (["Yes", "Yes", "yes ", "No"], "YES", {"Yes", "No"}, "Yes"),
        (["1.0", "2.0", None], 2, {"1", "2"}, "2"),
        ([1, 2, 4, 5], [5, 4], {"1 or 2", "4 or 5"}, "4 or 5"),
        (["1.1", "1.10"], "1.10", {"1.1", "1.10"}, "1.10"),
        ([f"class {k}" for k in range(9)], ["class 0"], {"class 0", "not class 0"}, "class 0"),
        (["a", "b", "c"], None, {"a", "b", "c"}, None),
    ],
)
def test_classes_keep_their_own_names(values, positive, names, flag):
    labels, found = analysis.named_classes(pd.DataFrame({"t": values * 5}), "t", positive)
    assert (set(labels.dropna()), found) == (names, flag)


def test_too_many_classes_for_a_table_are_refused():
    assert (
        analysis.named_classes(pd.DataFrame({"t": [*range(50)] * 5}), "t", None)[0].nunique() == 50
    )
    with pytest.raises(ValueError, match="51 values"):
        analysis.named_classes(pd.DataFrame({"t": [*range(51)] * 5}), "t", None)


def test_named_columns_keep_their_spelling_and_no_text_is_quoted(tmp_path):
    (tmp_path / "t.csv").write_text("version,seat,n\n1.10,12E3,1\n1.1,7E2,3\n")
    options = analysis.keeping_spelling({"text": ["seat"]}, ["version", None])
    table = read_table(tmp_path / "t.csv", **options)
    assert table.iloc[0].tolist() == ["1.10", "12E3", 1]
    assert analysis.overview(table).to_numpy().tolist() == [
        ["text", 0, 2, ""],
        ["text", 0, 2, ""],
        ["number", 0, 2, "1 to 3"],
    ]


def counts():
    kinds = pd.MultiIndex.from_product([list("ABCDEF"), ["men", "women"], ["in", "out"]])
    table = kinds.to_frame(index=False, name=["dept", "sex", "result"])
    return table.assign(n=np.random.default_rng(0).integers(0, 500, 24))


def test_a_table_of_counts_is_questioned():
    table = counts()
    jobs = column_jobs(table) | {"result": "target"}
    with pytest.raises(ValueError, match="Is 'n' a count.*group_column"):
        analysis.refuse_counts(table, table.result, jobs)
    analysis.refuse_counts(table, table.result, jobs | {"dept": "group"})
    analysis.refuse_counts(table.assign(n=table.n + 0.5), table.result, jobs)


@pytest.mark.parametrize("rows", [20, 40, 400])
def test_ordinary_rows_are_not_taken_for_counts(rows):
    for seed in range(30):
        table = counts().sample(rows, replace=True, random_state=seed).reset_index(drop=True)
        analysis.refuse_counts(table, table.result, column_jobs(table) | {"result": "target"})


@pytest.mark.parametrize("seed", range(5))
def test_a_code_is_told_from_an_amount_however_it_bends(seed):
    rng = np.random.default_rng(seed)
    rows = pd.DataFrame(rng.integers(0, 300, (15_000, 4)), columns=["shop", "step", "wave", "idle"])
    z = rng.normal(size=300)[rows.shop] + 3 * (rows.step > 150) + np.sin(rows.wave / 10) - 1.5
    y, jobs = rng.random(15_000) < expit(z), dict.fromkeys(rows, "number")
    assert analysis.likely_codes(rows, y, jobs) == ["shop"]
    assert analysis.likely_codes(rows, y, jobs | {"who": "group"}) == []


@pytest.mark.parametrize(
    ("form", "groups"),
    [("Dear {0}, your ref is {1}!", 30), ("product {2}", 60), ("product {3}", 120)],
)
def test_copies_are_grouped_as_far_as_enough_groups_are_left(form, groups):
    texts = pd.Series([form.format("x" * (n % 30 + 1), n, n % 60, n % 4) for n in range(120)])
    assert len(set(analysis.copy_groups(texts, np.arange(120) % 2))) == groups
