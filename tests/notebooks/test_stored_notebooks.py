"""What nbval cannot see in the stored notebooks."""

import base64
import io
import re
from urllib.parse import quote

import nbformat
import numpy as np
from PIL import Image

from helpers.widget_saving import WIDGET_VIEW
from log_odds.classroom.course.catalogue import solution_to
from tests.notebook_text import (
    ALL_NOTEBOOKS,
    LESSONS,
    PROJECTS,
    ROOT,
    alt_text,
    cells,
    each,
    every_notebook,
    is_waiting,
    pictures,
    prose,
)

DRAWS = re.compile(r"\b(plots|explore)\.\w+\(|\bplt\.show\(|Display\.from_")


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


@each([*ALL_NOTEBOOKS, *ROOT.glob("*.md"), *ROOT.glob("d*/*.md")])
def test_links_resolve(path):
    text = prose(path) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (path.parent / target).exists()] == []


@every_notebook
def test_a_link_to_a_heading_is_spelt_as_jupyterlab_spells_it(path):
    for target, heading in re.findall(r"\]\(([^):#]+\.ipynb)#([^)]+)\)", prose(path)):
        headings = re.findall(r"(?m)^#+ (.*)", prose(path.parent / target))
        assert quote(heading, safe=":,?'") == heading, "JupyterLab does not scroll to these."
        assert heading in [one.replace(" ", "-") for one in headings]


@each(LESSONS[1:])
def test_a_lesson_ends_with_pointers_into_standard_texts(path):
    _, pointers = cells(path, "markdown")[-1].source.split("## Further reading")
    assert len(re.findall(r"(?m)^- ", pointers)) in (2, 3)


@each(LESSONS + PROJECTS)
def test_each_solution_links_back_and_onward(path):
    foot = cells(solution_to(path), "markdown")[-1].source
    targets = [
        (ROOT / "notebooks/solutions" / to).resolve() for to in re.findall(r"\]\((.*?)\)", foot)
    ]
    assert path in targets
    assert set(targets) & (set(LESSONS + PROJECTS) - {path})
