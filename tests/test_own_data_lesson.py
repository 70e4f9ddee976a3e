"""Lesson 12 on other files, with only its settings changed."""

import numpy as np
import pandas as pd

from tests.notebook_text import printed
from tools.own_data import customers, lesson_with
from tools.refresh import execute


def run(folder, **settings):
    notebook = lesson_with(path="mine.csv", target="left", positive="yes", **settings)
    execute(notebook, folder)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [out.text for cell in code for out in cell.outputs if out.get("name") == "stderr"] == []
    return "\n".join(map(printed, code))


def test_a_messy_file_gives_predictions_for_new_rows(tmp_path):
    table = customers(1_500)
    table.loc[:9, "left"] = None
    table.to_csv(tmp_path / "mine.csv", sep=";", decimal=",", index=False)
    new = pd.concat([table.iloc[[20]]] * 4).drop(columns=["left", "refund"])
    new[table.columns[0]] = [-2, 3, 3, None]
    new["plan"] = ["basic", "basic", "BASIC ", "never seen"]
    new["region"], new["joined"] = [2, 2, 2, None], None
    new.to_excel(tmp_path / "new.xlsx", index=False)

    said = run(
        tmp_path,
        leave_out=["refund"],
        categories=["region"],
        new_path="new.xlsx",
        output_path="out.xlsx",
    )
    for line in [
        "no target: 10",
        "constant: ['country']",
        "identifier: ['row', 'email']",
        "date: ['joined']",
    ]:
        assert line in said
    p = pd.read_excel(tmp_path / "out.xlsx")["P(left = yes)"]
    assert p[0] < 0.05 and p[1] > 0.8 and np.isclose(p[1], p[2]) and 0 < p[3] < 1


def test_a_small_file_with_a_rare_class_and_a_leak(tmp_path):
    table = customers(200)
    stayed = table.left.str.lower() == "no"
    table["refund"] = np.where(stayed, "none", "paid")
    table["_"], table["customer id"] = table.region, table.row * 1_000
    table[stayed | ((~stayed).cumsum() <= 6)].to_csv(tmp_path / "mine.csv", index=False)
    said = run(tmp_path)
    assert "refund <- suspiciously good" in said
    assert "one class is rare" in said
    assert "identifier: ['row', 'email', 'customer id']" in said
    assert "0 rows predicted" in said
    assert [path.name for path in tmp_path.iterdir()] == ["mine.csv"]
