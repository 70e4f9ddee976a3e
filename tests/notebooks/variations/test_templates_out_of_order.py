"""No failed or skipped cell of a template leads to a wrong file, and no work is lost."""

import shutil

import pytest
from nbformat.v4 import new_code_cell

from tests.notebook_text import ROOT, printed
from tests.notebooks.variations.running import (
    code_cells,
    errors_in,
    from_the_settings,
    run_past_errors,
)
from tools.own_data import lesson_with

EXAMPLES = {"table": "penguins.csv", "text": "requests.csv"}
FILES = {"output_path": "out.csv", "model_path": "model.joblib", "report_path": "report.html"}
OTHER_TARGET = {"table": {"positive": "MALE"}, "text": {"target": "message", "text_column": "team"}}


@pytest.mark.parametrize("template", EXAMPLES)
def test_after_a_good_run(tmp_path, template):
    """One kernel goes through them all, since the first run is the slow part."""
    shutil.copy(ROOT / "data" / EXAMPLES[template], tmp_path / "mine.csv")
    (tmp_path / "unfit.csv").write_text("name,age\nAl,30\nBo,40\n")

    def cells(*ids, **settings):
        notebook = lesson_with(f"templates/{template}", **{"path": "mine.csv"} | settings)
        pairs = zip(code_cells(notebook), from_the_settings(notebook), strict=True)
        return [copy for cell, copy in pairs if not ids or cell.id in ids]

    def listing():
        return [new_code_cell("import os; print(mine, *sorted(os.listdir()))")]

    ending = ("settings", "predict", "save", "report")
    steps = {
        "good": [*cells(), new_code_cell("mine = 'kept'")],
        "mistyped new_path": cells(*ending, new_path="typo.csv", output_path="out.csv"),
        "unfit new rows": cells(*ending, new_path="unfit.csv", output_path="out.csv"),
        "none yet": listing(),
        "only the names are new": cells(*ending, **FILES),
        "edited": [new_code_cell("open('out.csv', 'w').write('mine')")],
        "again": cells(**FILES),
        "skipped": cells(*ending, "final", **OTHER_TARGET[template], output_path="a.csv"),
        "mended": cells(),
        "mistyped path": cells(path="typo.csv", output_path="b.csv", model_path="b.joblib"),
        "last": listing(),
    }
    notebook = lesson_with(f"templates/{template}")
    notebook.cells = [cell for step in steps.values() for cell in step]
    run_past_errors(notebook, tmp_path)

    said = {name: "\n".join(map(printed, step)) for name, step in steps.items()}
    failed = {name: [error.ename for error in errors_in(step)] for name, step in steps.items()}
    assert {name: errors[0] for name, errors in failed.items() if errors} == {
        "mistyped new_path": "FileNotFoundError",
        "unfit new rows": "ValueError",
        "skipped": "NameError",
        "mistyped path": "FileNotFoundError",
    }
    assert set(failed["mistyped path"][1:]) == {"NameError"}
    assert said["none yet"].split() == ["kept", "mine.csv", "unfit.csv"]
    assert set(said["last"].split()) == {"kept", "mine.csv", "unfit.csv", *FILES.values()}
    assert said["again"].count("exists, and was left as it is") == 3
    assert (tmp_path / "out.csv").read_text() == "mine"
