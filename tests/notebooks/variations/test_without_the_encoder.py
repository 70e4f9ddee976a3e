"""Lesson 17 and the text template, on a machine that has never had a network."""

import re
from copy import deepcopy

import nbformat
import pytest

from tests.notebook_text import LESSONS, TEMPLATES, pictures, printed
from tests.notebooks.variations.running import code_cells
from tools.refresh import execute


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))


def test_the_lessons_cells_that_need_it_say_so_and_the_rest_print_what_they_did():
    path = LESSONS[17]
    notebook = nbformat.read(path, as_version=4)
    # The learning curves are most of its time, and name nothing of the encoder's.
    curves = [cell for cell in code_cells(notebook) if "accuracies" in cell.source]
    assert not any(re.search(r"encoder|embeddings\.|embed\(", cell.source) for cell in curves)
    notebook.cells = [cell for cell in code_cells(notebook) if cell not in curves]
    as_stored = deepcopy(notebook.cells)
    execute(notebook, path.parent)
    for stored, now in zip(as_stored, notebook.cells, strict=True):
        assert len(pictures(now)) == len(pictures(stored))
        if "if embeddings." not in now.source:
            assert printed(now) == printed(stored)
        else:
            (line,) = now.outputs[0].text.splitlines()
            assert "needs the encoder" in line or "could not be downloaded" in line


def test_the_template_says_so_and_chooses_among_the_models_of_words():
    path = TEMPLATES[-1]
    execute(notebook := nbformat.read(path, as_version=4), path.parent)
    said = "\n".join(map(printed, code_cells(notebook)))
    assert said.count("could not be downloaded") == 1
    assert "The winner is logistic on words and characters" in said
