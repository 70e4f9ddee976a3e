"""What nbval cannot see in the stored notebooks."""

import base64
import io
import re

import nbformat
import numpy as np
import pytest
from PIL import Image

from helpers.explore._explorer import WIDGET_VIEW
from tests.notebook_text import (
    LESSONS,
    ROOT,
    alt_text,
    cells,
    code_and_output,
    each,
    every_notebook,
    is_waiting,
    pictures,
    prose,
)
from tools.refresh import all_notebooks

DRAWS = re.compile(r"\b(plots|explore)\.\w+\(|\bplt\.show\(|Display\.from_")
DECIMAL = re.compile(r"(?<![\w.])(\d+\.(\d+))(%?)(?!\.?\d)")
NUMBER = re.compile(r"\d+\.?\d*(?:e[-+]?\d+)?")


def unsupported_decimals(text, evidence):
    """Decimals in `text` to which no number in `evidence` rounds, even as a percentage."""
    numbers = np.array([float(number) for number in NUMBER.findall(evidence)])
    missing = []
    for quoted, places, percent in DECIMAL.findall(re.sub(r"\]\([^)]*\)", "", text)):
        candidates = np.append(numbers, numbers * 100) if percent else numbers
        if not np.any(np.abs(candidates - float(quoted)) <= 0.5000001 * 10.0 ** -len(places)):
            missing.append(quoted)
    return missing


@every_notebook
def test_every_cell_was_run_in_order(path):
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts
    assert counts == list(range(1, len(counts) + 1))


@every_notebook
def test_no_error_warning_or_dead_widget_is_stored(path):
    assert "widgets" not in nbformat.read(path, as_version=4).metadata
    for cell in cells(path, "code"):
        for output in cell.outputs:
            assert output.output_type != "error", cell.source
            assert output.get("name") != "stderr", cell.source
            assert WIDGET_VIEW not in output.get("data", {}), cell.source


@every_notebook
def test_no_cell_escapes_nbval_or_touches_the_import_path(path):
    for cell in cells(path, "code"):
        assert not re.search(r"NBVAL_|PYTEST_VALIDATE|sys\.path", cell.source)
        assert cell.metadata.get("tags", []) == ["parameters"] * ("\noutput_path = " in cell.source)


@every_notebook
def test_every_figure_is_present_with_alt_text(path):
    for cell in cells(path, "code"):
        draws = bool(DRAWS.search(cell.source))
        assert len(pictures(cell)) == (draws and not is_waiting(cell)), cell.source
        assert (len(alt_text(cell)) > 30) == draws, cell.source
        for picture in pictures(cell):
            assert np.std(Image.open(io.BytesIO(base64.b64decode(picture))).convert("L")) > 5


@each([*all_notebooks(), *ROOT.glob("*.md"), *ROOT.glob("d*/*.md")])
def test_links_resolve(path):
    text = prose(path) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (path.parent / target).exists()] == []


@each(LESSONS)
def test_each_lesson_links_to_its_neighbours(path):
    place = LESSONS.index(path)
    foot = cells(path, "markdown")[-1].source
    for neighbour in LESSONS[max(place - 1, 0) : place + 2]:
        assert neighbour.name in foot


@every_notebook
def test_quoted_decimals_come_from_the_code_or_its_output(path):
    assert unsupported_decimals(prose(path), code_and_output(path)) == []


@pytest.mark.parametrize(
    ("text", "missing"),
    [("loss 0.199", []), ("19.9% of", []), ("is 0.198.", ["0.198"]), ("0.199331", ["0.199331"])],
)
def test_the_decimal_check_can_fail(text, missing):
    assert unsupported_decimals(text, "loss 0.19933") == missing
