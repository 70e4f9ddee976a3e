"""Separation is found exactly, named, and never given an odds ratio."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.optimize import linprog

from helpers.inference import _separation
from tests.helpers.inference.running import explain, patients

FIGURES = ["odds_ratio", "lower", "upper", "p_value"]


def by_one_large_programme(X, y):
    """Maximise the sum of each row's margin, capped at 1, with the weights unbounded."""
    signed, (rows, columns) = X * (2 * y - 1)[:, None], X.shape
    answer = linprog(
        np.r_[np.zeros(columns), -np.ones(rows)],
        A_ub=np.c_[-signed, np.eye(rows)],
        b_ub=np.zeros(rows),
        bounds=[(None, None)] * columns + [(0, 1)] * rows,
    )
    return answer.x[columns:] > 0.5


def test_the_rows_are_those_that_another_programme_finds(monkeypatch):
    monkeypatch.setattr(_separation, "BATCH", 4)
    rng, kinds = np.random.default_rng(0), set()
    for _ in range(60):
        X = np.c_[rng.integers(-1, 2, (16, 3)), np.ones(16)]
        y = (X @ rng.integers(-1, 2, 4) + rng.normal(0, 0.6, 16) > 0).astype(float)
        found = _separation.separated(X, y)
        assert found.tolist() == by_one_large_programme(X, y).tolist()
        kinds.add((found.any(), found.all()))
    assert len(kinds) == 3


def test_one_row_in_a_large_file_makes_or_breaks_it():
    x = np.random.default_rng(0).normal(size=20_000)
    X, y = np.c_[x, np.ones(len(x))], (x > 0).astype(float)
    assert _separation.separated(X, y).all()
    y[np.argsort(x)[(x < 0).sum() + 1]] = 0
    assert not _separation.separated(X, y).any()


@pytest.mark.parametrize("ties", [False, True])
def test_by_a_number(tmp_path, ties):
    table = patients()
    table["age"] = table.age // 5 * 5
    table["y"] = np.where((table.age == 55) & ties, table.y, table.age > 55)
    run = explain(tmp_path, table, output_path=tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv", index_col="term")
    assert run.separation[0].startswith("Separation by 'age'")
    assert len(run.separation) == 2
    assert written.loc["age", [*FIGURES, "crude_odds_ratio", "crude_p_value"]].isna().all()
    assert written.note["age"].startswith("Separation")
    assert written.crude_odds_ratio[1:].between(0.3, 3).all()
    if ties:
        assert f"Too few events: {table.y[table.age == 55].value_counts().min()} people" in run.said
    else:
        assert written[[*FIGURES, "column_p_value"]].isna().all(axis=None)


def test_a_level_with_no_events_leaves_the_others_as_they_are_without_it(tmp_path):
    table = patients()
    table.loc[table.index[table.y == 0][:12], "ward"] = "annexe"
    run = explain(tmp_path, table)
    without = explain(tmp_path, table[table.ward != "annexe"], "ratios").of
    assert "Separation by 'ward': at 'annexe', 0 of 12 had the event." in run.said
    assert "ward = annexe vs east not estimable not estimable" in run.said
    assert run.of.loc[without.index, FIGURES].to_numpy() == approx(without[FIGURES].to_numpy())
    assert run.of.column_p_value["ward = annexe"] < without.column_p_value["ward = west"]

    against_it = explain(tmp_path, table, baselines={"ward": "annexe"}).of
    assert against_it.odds_ratio.notna().tolist() == [True, True, False, False, False]


def test_by_a_combination(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(0, 9, (300, 3)), columns=["lent", "noise", "repaid"])
    is_tied = table.lent == table.repaid
    table["y"] = np.where(is_tied, rng.integers(0, 2, 300), table.lent > table.repaid)
    run = explain(tmp_path, table)
    assert run.separation[0] == (
        "Separation by ['lent', 'repaid'] together: they give the outcome without error for "
        f"{(~is_tied).sum()} people."
    )
    assert run.of.odds_ratio.notna().tolist() == [False, True, False]
    assert run.of.crude_odds_ratio.notna().all()
    assert run.margins.iloc[0, 0] == "not estimable"
