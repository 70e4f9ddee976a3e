"""Lesson 07 with another language, and with a learner's own file."""

import pandas as pd
import pytest
from nbformat.v4 import new_code_cell

from helpers.tables import write_table
from tests.notebook_text import ROOT, printed
from tools.own_data import lesson_with
from tools.refresh import execute

pytestmark = pytest.mark.xdist_group("lesson 07")  # So that the slips share one run.

WIDGET = "print(explore.languages(everything, page[-200:])._figure.axes[0].get_title())"


def test_one_name_changes_the_language_and_a_workbook_is_labelled(tmp_path):
    texts = ["Il treno parte domani", None, 7, "=ok thanks", "NA NA"]
    given = pd.DataFrame({"language": ["007", "b", "c", "d", "e"], "said": texts})
    write_table(given, tmp_path / "mine.xlsx")
    notebook = lesson_with("07", path="mine.xlsx", text_column="said", output_path="out.xlsx")
    (cell,) = (cell for cell in notebook.cells if cell.source.startswith('new = "so"'))
    cell.source = cell.source.replace('"so"', '"la"')
    (writes,) = (cell for cell in notebook.cells if "write_table(" in cell.source)
    notebook.cells += [new_code_cell(writes.source), new_code_cell(WIDGET)]
    execute(notebook, tmp_path)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    said = "\n".join(printed(cell) for cell in notebook.cells if cell.cell_type == "code")
    assert said.count(": True") == 3
    assert "Somali" not in said
    assert "out.xlsx exists, and was left as it is" in printed(notebook.cells[-2])
    assert printed(notebook.cells[-1]) == "Answer: Latin\n"
    out = pd.read_excel(
        tmp_path / "out.xlsx", engine="calamine", dtype=object, keep_default_na=False
    )
    assert list(out["language"][:4]) == ["Italian", "", "", "English"]
    assert list(out["language (given)"]) == list(given["language"])
    assert list(out["said"]) == ["" if text is None else text for text in texts]


def rerun(cell, before="", after=""):
    """The cell as a learner edits it and runs it again, carrying on if it fails."""
    assert before in cell.source
    edited = cell.source.replace(before, after)
    return new_code_cell(edited, metadata={"tags": ["raises-exception"]})


def error_in(cell):
    return " ".join(output.evalue for output in cell.outputs if output.output_type == "error")


@pytest.fixture(scope="module")
def slips(tmp_path_factory):
    """A good run, and then each slip in the same kernel: the folder, and each slip's cells."""
    folder = tmp_path_factory.mktemp("slips")
    (folder / "mine.csv").write_text("message,id\nDad waxay ku dhashaan xor,1\n", encoding="utf-8")
    notebook = lesson_with("07", path=ROOT / "data/messages.csv")
    settings, *later, writes = (cell for cell in notebook.cells[-9:] if cell.cell_type == "code")
    (new,) = (cell for cell in notebook.cells if cell.source.startswith('new = "so"'))
    (learns,) = (cell for cell in notebook.cells if cell.source.startswith("everything = "))

    def with_settings(changes, *cells):
        return [new_code_cell(f"{settings.source}\n{changes}"), *map(rerun, cells)]

    steps = {
        "path": with_settings("path, output_path = 'typo.csv', 'path.csv'", *later, writes),
        "column": with_settings("text_column, output_path = 'typo', 'column.csv'", *later, writes),
        "priors": with_settings("priors, output_path = {'en': 5}, 'priors.csv'", *later, writes),
        "skipped": with_settings("path, output_path = 'mine.csv', 'skipped.csv'", writes),
        "fr": [rerun(new, '"so"', '"fr"')],
        "pt": [rerun(new, '"so"', '"pt"')],
        "code": [
            rerun(new, '"so"', '"typo"'),
            rerun(learns),
            *with_settings("path, output_path = 'mine.csv', 'code.csv'", writes),
            new_code_cell("print('typo' in everything.languages)"),
        ],
    }
    notebook.cells += [cell for cells in steps.values() for cell in cells]
    execute(notebook, folder)
    return folder, steps


@pytest.mark.parametrize(
    ("slip", "said"), [("path", "typo.csv"), ("column", "typo"), ("priors", "from 0 to 1")]
)
def test_a_bad_setting_after_a_good_run_is_an_error_and_writes_nothing(slips, slip, said):
    folder, steps = slips
    assert said in error_in(steps[slip][-1])
    assert not (folder / f"{slip}.csv").exists()


@pytest.mark.parametrize("slip", ["skipped", "code"])
def test_what_is_written_is_the_named_files_own_result(slips, slip):
    folder, _ = slips
    written = pd.read_csv(folder / f"{slip}.csv")
    assert written[["id", "language"]].to_numpy().tolist() == [[1, "Somali"]]


def test_an_old_page_is_not_learnt_under_a_mistyped_code(slips):
    _, steps = slips
    assert printed(steps["code"][-1]) == "False\n"


@pytest.mark.parametrize("code", ["fr", "pt"])
def test_a_language_with_a_word_list_is_refused_in_its_own_cell(slips, code):
    _, steps = slips
    assert f"{code} has a word list" in error_in(steps[code][0])
