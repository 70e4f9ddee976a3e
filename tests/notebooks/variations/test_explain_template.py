"""The explaining template in a real kernel. tests/helpers/inference checks its figures."""

import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell

from tests.helpers.inference.running import PLAIN, patients
from tests.notebook_text import ROOT, printed
from tests.notebooks.variations.running import (
    code_cells,
    errors_in,
    from_the_settings,
    run,
    run_past_errors,
)
from tools.own_data import lesson_with


def test_berkeleys_counts_give_a_file_and_a_report(tmp_path):
    said = run(
        tmp_path,
        "explain",
        path=ROOT / "data" / "berkeley.csv",
        target="decision",
        positive="Admitted",
        predictors=["gender", "department"],
        count_column="applicants",
        output_path="out.csv",
        report_path="report.html",
    )
    written = pd.read_csv(tmp_path / "out.csv")
    assert list(written)[:5] == ["term", "odds_ratio", "lower", "upper", "p_value"]
    assert written.iloc[0, 1:4].tolist() == pytest.approx([0.905, 0.772, 1.060], abs=1e-3)
    assert "gender = Male 1,198/2,691 (44.5%) 1.84 (1.62 to 2.09)" in said
    assert "department, as a whole" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_an_untidy_file_with_separation_and_odd_names_runs_quietly(tmp_path):
    table = patients().rename(columns={"age": r"cost $\x$", "ward": "<b>病棟</b>"})
    table.iloc[np.flatnonzero(table.y == 0)[:9], 2] = "=annexe"
    table["income"] = np.random.default_rng(0).lognormal(15, 1, len(table)).round(2)
    table.to_csv(tmp_path / "mine.csv", sep=";", decimal=",", index=False)
    said = run(tmp_path, "explain", path="mine.csv", **PLAIN, output_path="out.xlsx")
    assert "at '=annexe', 0 of 9 had the event" in said
    assert "income, per 1,000,000" in said
    written = pd.read_excel(tmp_path / "out.xlsx", engine="openpyxl")
    assert written.odds_ratio.isna().tolist() == [0, 0, 1, 0, 0, 0]


def test_no_failed_or_skipped_cell_leads_to_a_stale_file(tmp_path):
    patients().assign(months=lambda table: 12 * table.age).to_csv(tmp_path / "mine.csv")
    good = PLAIN | {"path": "mine.csv", "predictors": ["age", "ward"]}
    files = {"output_path": "out.csv", "report_path": "report.html"}
    stale = {"output_path": "stale.csv", "report_path": "stale.html"}

    def cells(*ids, **settings):
        notebook = lesson_with("templates/explain", **good | settings)
        pairs = zip(code_cells(notebook), from_the_settings(notebook), strict=True)
        return [copy for cell, copy in pairs if not ids or cell.id in ids]

    ending = ("settings", "write", "report")
    steps = {
        "good": cells(),
        "only the names are new": cells(*ending, **files),
        "edited": [new_code_cell("open('out.csv', 'w').write('mine')")],
        "again": cells(*ending, "read", **files),
        "skipped": cells(*ending, "ratios", "paper", baselines={"ward": "west"}, **stale),
        "mended": cells(),
        "collinear": cells(predictors=["age", "months"], **stale),
        "mended again": cells(),
        "mistyped path": cells(path="typo.csv", **stale),
    }
    notebook = lesson_with("templates/explain")
    notebook.cells = [cell for step in steps.values() for cell in step]
    run_past_errors(notebook, tmp_path)

    failed = {name: errors[0].ename for name, step in steps.items() if (errors := errors_in(step))}
    assert failed == {
        "skipped": "NameError",
        "collinear": "ValueError",
        "mistyped path": "FileNotFoundError",
    }
    assert {path.name for path in tmp_path.iterdir()} == {"mine.csv", *files.values()}
    assert "".join(map(printed, steps["again"])).count("exists, and was left as it is") == 2
    assert (tmp_path / "out.csv").read_text() == "mine"
