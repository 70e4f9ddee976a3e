"""Lessons 12 and 13 on other files, with only their settings changed."""

import io
import pickle
import pickletools
import re
import shutil
import subprocess
import sys
from copy import deepcopy

import joblib
import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

from helpers.logistic import sigmoid
from helpers.tables import read_table
from tests.notebook_text import ROOT, printed
from tools.own_data import customers, lesson_with, messages
from tools.refresh import execute

CUSTOMERS = {"path": "mine.csv", "target": "left", "positive": "yes"}
EXAMPLES = {"12": ROOT / "data/penguins.csv", "13": ROOT / "data/requests.csv"}


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def run(folder, number="12", then="", **settings):
    notebook = lesson_with(number, **settings)
    notebook.cells.append(nbformat.v4.new_code_cell(then))
    execute(notebook, folder)
    code = code_cells(notebook)
    assert [out.text for cell in code for out in cell.outputs if out.get("name") == "stderr"] == []
    return "\n".join(map(printed, code))


def auc_of_the_model(said):
    return float(re.search(r"^AUC +\S+ +(\S+)", said, re.MULTILINE)[1])


def test_a_messy_file_gives_predictions_and_a_model_that_repeats_them(tmp_path):
    table = customers(1_500)
    table.loc[:9, "left"] = None
    table["row"] = table.row.astype("Int64").mask(table.row == 30)
    table.to_csv(tmp_path / "mine.csv", sep=";", decimal=",", index=False)
    new = pd.concat([table.iloc[[20]]] * 4).drop(columns=["left", "refund"])
    new[table.columns[0]] = [-2, 3, 3, None]
    new["plan"] = ["basic", "basic", "BASIC ", "never seen"]
    new["region"], new["joined"], new["row"] = [2, 2, 2, None], None, ["+44", "NA", "1.10", "x"]
    new.to_excel(tmp_path / "new.xlsx", index=False)

    files = {"new_path": "new.xlsx", "output_path": "out.xlsx", "model_path": "model.joblib"}
    said = run(tmp_path, **CUSTOMERS, **files, leave_out=["refund"], categories=["region"])
    for line in [
        "no target: 10",
        "constant: ['country']",
        "identifier: ['row', 'email']",
        "Should time_column be one of ['joined']?",
        "'plan' has 1 value(s) not seen before",
    ]:
        assert line in said
    written = pd.read_excel(tmp_path / "out.xlsx", dtype={"row": str}, keep_default_na=False)
    assert written.row.tolist() == new.row.tolist()
    p = written["P(left = yes)"]
    assert p[0] < 0.05 and p[1] > 0.8 and np.isclose(p[1], p[2]) and 0 < p[3] < 1

    program = (
        "import joblib; from helpers.tables import read_table\n"
        "model = joblib.load('model.joblib')\n"
        "for like in [model[0].like_, read_table('mine.csv').drop(columns='row')]:\n"
        "    print(*model.predict_proba(read_table('new.xlsx', like=like))[:, 1])"
    )
    again = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    np.testing.assert_allclose(np.loadtxt(io.StringIO(again)), [p, p], atol=1e-9)

    pickled = io.BytesIO()
    pickle.dump(joblib.load(tmp_path / "model.joblib"), pickled)
    names = {name for _, name, _ in pickletools.genops(pickled.getvalue()) if isinstance(name, str)}
    ours = {name for name in names if name.startswith(("helpers", "__main__"))}
    assert ours == {"helpers.preparation", "helpers.logistic"}


def test_a_small_file_with_a_rare_class_and_a_leak(tmp_path):
    table = customers(200)
    stayed = table.left.str.lower() == "no"
    table["refund"] = np.where(stayed, "none", "paid")
    table["_"], table["customer id"] = table.region, table.row * 1_000
    table["seen once"] = table.joined.where(table.row == 3)
    table["measured once"] = np.where(table.row == 3, 1.5, np.nan)
    table[stayed | ((~stayed).cumsum() <= 6)].to_csv(tmp_path / "mine.csv", index=False)
    said = run(tmp_path, **CUSTOMERS)
    assert "refund <- suspiciously good" in said
    assert "one class is rare" in said
    assert "identifier: ['row', 'email', 'customer id']" in said
    assert "0 rows predicted" in said
    assert [path.name for path in tmp_path.iterdir()] == ["mine.csv"]


def test_many_classes_are_told_apart_by_free_text_within_groups(tmp_path):
    table = messages(900, topics=3).assign(patient=np.arange(900) // 3, age=np.arange(900) % 70)
    table.loc[:4, "topic"] = "9"
    table.to_csv(tmp_path / "mine.tsv", sep="\t", index=False)
    settings = {
        "group_column": "patient",
        "missing_codes": {"topic": "9"},
        "output_path": "out.csv",
    }
    apart = "assert not set(known.patient.iloc[train]) & set(known.patient.iloc[test])"
    said = run(tmp_path, then=apart, path="mine.tsv", target="topic", positive=None, **settings)
    assert "text: ['text']" in said
    assert auc_of_the_model(said) > 0.75
    assert re.search(r"predicted +Topic 0 +Topic 1 +Topic 2 +recall", said)
    written = pd.read_csv(tmp_path / "out.csv")
    P = written[[f"P(topic = Topic {k})" for k in range(3)]]
    np.testing.assert_allclose(P.sum(axis=1), [1] * 5, atol=1e-5)
    assert written.predicted.tolist() == [f"Topic {k}" for k in P.to_numpy().argmax(axis=1)]


def test_a_split_by_time_tests_on_later_rows_and_dates_give_weekday_and_hour(tmp_path):
    rng = np.random.default_rng(0)
    when = pd.Timestamp("2022-01-01") + pd.to_timedelta(rng.integers(0, 20_000, 2_000), "h")
    z = 3 * (when.dayofweek >= 5) + 2 * np.cos(when.hour * np.pi / 12) - 1
    table = pd.DataFrame({"when": when.astype(str), "left": rng.random(2_000) < sigmoid(z)})
    table.loc[0, "when"] = "9999-12-31"
    table.to_csv(tmp_path / "mine.csv", index=False)
    later = "assert known.when.iloc[train].max() < known.when.iloc[test].min()"
    said = run(tmp_path, then=later, **CUSTOMERS | {"positive": True}, time_column="when")
    assert "a likely code for none" in said
    assert auc_of_the_model(said) > 0.82


def run_on(notebook, folder):
    """As a learner does who goes on past each error."""
    here = {"metadata": {"path": folder}}
    NotebookClient(notebook, kernel_name="python3", allow_errors=True, resources=here).execute()


def from_the_settings(notebook):
    cells = deepcopy(code_cells(notebook))
    return cells[next(at for at, cell in enumerate(cells) if cell.metadata.get("tags")) :]


def assert_nothing_is_left(settings, *later, said):
    assert "the results are gone" in printed(settings)
    working = [cell for cell in later if "check(" not in cell.source]
    errors = [out for cell in working for out in cell.outputs if out.output_type == "error"]
    assert said in errors[0].evalue
    assert {error.ename for error in errors[1:]} == {"NameError"}
    assert not any(printed(cell).strip() for cell in working)


@pytest.mark.parametrize(
    ("number", "bad", "said"),
    [("12", {"path": "typo.csv"}, "no file"), ("13", {"output_path": "no/out.csv"}, "no folder")],
)
def test_after_a_failure_no_later_cell_uses_the_last_run(tmp_path, number, bad, said):
    good = {"path": EXAMPLES[number]}
    notebook = lesson_with(number, **good)
    second = from_the_settings(lesson_with(number, **good | {"output_path": "out.csv"} | bad))
    notebook.cells += second
    run_on(notebook, tmp_path)
    assert_nothing_is_left(*second, said=said)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("number", EXAMPLES)
def test_results_do_not_outlive_their_file(tmp_path, number):
    folder, data = tmp_path / "notebooks", tmp_path / "data"
    folder.mkdir()
    data.mkdir()
    shutil.copy(EXAMPLES[number], data)
    notebook = lesson_with(number)
    second = from_the_settings(notebook)
    notebook.cells += [nbformat.v4.new_code_cell("import os; os.remove(path)"), *second]
    run_on(notebook, folder)
    assert_nothing_is_left(*second, said="no file")


@pytest.mark.parametrize(
    ("number", "files"),
    [
        ("12", {"output_path": "out.csv", "model_path": "model.joblib"}),
        ("13", {"output_path": "out.xlsx"}),
    ],
)
def test_a_second_run_forgets_nothing_and_overwrites_nothing(tmp_path, number, files):
    notebook = lesson_with(number, path=EXAMPLES[number], **files)
    second = from_the_settings(notebook)
    first = code_cells(notebook)[-len(second) :]
    alone = deepcopy([second[0], next(cell for cell in second if "write_table(" in cell.source)])
    edit = "\n".join(f"Path({name!r}).write_text('mine')" for name in files.values())
    # The settings and the writing are run again alone, before all of them are.
    notebook.cells += [nbformat.v4.new_code_cell(edit), *alone, *second]
    execute(notebook, tmp_path)

    changed = [printed(b) for a, b in zip(first, second, strict=True) if printed(a) != printed(b)]
    for said, name in zip(changed, files.values(), strict=True):
        assert f"{name} exists, and was left as it is" in said
        assert (tmp_path / name).read_text() == "mine"


def test_labelled_text_with_no_header_gives_predictions(tmp_path):
    table = messages(640, topics=2)
    table["text"] = '"' + table.text
    lines = (table.topic + "\t" + table.text)[:600]
    (tmp_path / "mine.tsv").write_text("\n".join(lines))
    new = table[600:].rename(columns={"text": "column 2"}).assign(phone="+447700900123")
    new.to_excel(tmp_path / "new.xlsx", index=False)
    columns = {"text_column": "column 2", "target": "column 1"}
    run(tmp_path, "13", path="mine.tsv", new_path="new.xlsx", output_path="out.csv", **columns)
    written = pd.read_csv(tmp_path / "out.csv", dtype=str)
    assert written[list(new)].to_numpy().tolist() == new.to_numpy().tolist()
    assert np.mean(written.predicted == written.topic) > 0.8


def test_near_copies_of_a_text_do_not_leak_between_folds(tmp_path):
    table = messages(150).assign(topic=np.random.default_rng(1).choice(["a", "b"], 150))
    copies = [table.assign(text=table.text + f" Ref {n}" + "!" * n) for n in range(3)]
    pd.concat(copies).to_csv(tmp_path / "mine.csv", index=False)
    said = run(tmp_path, "13", path="mine.csv", text_column="text", target="topic")
    assert float(re.findall(r"logistic regression: accuracy (\S+),", said)[-1]) < 0.65


def test_a_model_saved_in_format_1_still_predicts():
    folder = ROOT / "tests/saved_model_1"
    model = joblib.load(folder / "model.joblib")
    rows = read_table(folder / "predictions.csv", like=model[0].like_)
    expected = rows["P(left = yes)"].astype(float)
    np.testing.assert_allclose(model.predict_proba(rows)[:, 1], expected, atol=1e-5)
