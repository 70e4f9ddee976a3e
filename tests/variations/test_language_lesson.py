"""Lesson 07 with another language, and with a learner's own file."""

import pandas as pd
import pytest
from nbformat.v4 import new_code_cell

from helpers.tables import write_table
from tests.notebook_text import printed
from tools.own_data import lesson_with
from tools.refresh import execute

WIDGET = "print(explore.languages(everything, page[-200:])._figure.axes[0].get_title())"


@pytest.mark.parametrize(("code", "name"), [("sw", "Swahili"), ("la", "Latin")])
def test_one_name_changes_the_language_and_a_workbook_is_labelled(tmp_path, code, name):
    texts = ["Il treno parte domani", None, 7, "=ok thanks", "NA NA"]
    given = pd.DataFrame({"language": ["007", "b", "c", "d", "e"], "said": texts})
    write_table(given, tmp_path / "mine.xlsx")
    notebook = lesson_with("07", path="mine.xlsx", text_column="said", output_path="out.xlsx")
    (cell,) = (cell for cell in notebook.cells if cell.source.startswith('new = "so"'))
    cell.source = cell.source.replace('"so"', repr(code))
    (writes,) = (cell for cell in notebook.cells if "write_table(" in cell.source)
    notebook.cells += [new_code_cell(writes.source), new_code_cell(WIDGET)]
    execute(notebook, tmp_path)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    said = "\n".join(printed(cell) for cell in notebook.cells if cell.cell_type == "code")
    assert said.count(": True") == 3
    assert "Somali" not in said
    assert "out.xlsx exists, and was left as it is" in printed(notebook.cells[-2])
    assert printed(notebook.cells[-1]) == f"Answer: {name}\n"
    out = pd.read_excel(
        tmp_path / "out.xlsx", engine="calamine", dtype=object, keep_default_na=False
    )
    assert list(out["language"][:4]) == ["Italian", "", "", "English"]
    assert list(out["language (given)"]) == list(given["language"])
    assert list(out["said"]) == ["" if text is None else text for text in texts]
