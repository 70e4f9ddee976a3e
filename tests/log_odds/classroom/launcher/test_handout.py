import re

import nbformat
import pytest

from log_odds.classroom.course.cells import checks_in
from log_odds.classroom.launcher.folder import MANIFEST
from tests.log_odds.classroom.launcher.folders import (
    LESSON,
    contents,
    edit,
    folder_with_no_record,
    log_odds,
)
from tests.notebook_text import LESSONS, PROJECTS, ROOT, cells, prose


@pytest.fixture
def handout(tmp_path):
    log_odds(tmp_path / "handout", "--no-solutions")
    return tmp_path / "handout"


def test_it_has_no_solutions_no_guide_and_no_dead_link(handout):
    assert not [name for name in contents(handout) if re.search("solution|tea|trou|grad.*md", name)]
    for path in [*handout.rglob("*.ipynb"), *handout.rglob("*.md")]:
        text = prose(path) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
        targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
        assert [target for target in targets if not (path.parent / target).exists()] == [], path
        assert not re.search(r"\bthe solutions?\b|^ ?·|· *·|· *$", text, re.I | re.M), path


def test_its_notebooks_are_whole_but_store_no_verdict(handout):
    for path in [*LESSONS, *PROJECTS]:
        copy = handout / path.relative_to(ROOT)
        nbformat.validate(nbformat.read(copy, as_version=4))
        for theirs, ours in zip(cells(copy, "code"), cells(path, "code"), strict=True):
            assert theirs.source == ours.source
            assert theirs.outputs == ([] if checks_in(ours.source) else ours.outputs)


@pytest.mark.parametrize("loses_hidden_files", [False, True])
def test_it_stays_a_handout(handout, capsys, loses_hidden_files):
    edit(handout / LESSON)
    before = contents(handout)
    (handout / "notebooks/01_which_side.ipynb").unlink()
    if loses_hidden_files:
        (handout / MANIFEST).unlink()
    capsys.readouterr()
    log_odds(handout)
    assert contents(handout).keys() == before.keys()
    assert all((handout / name).read_bytes() == before[name] for name in before.keys() - {MANIFEST})
    assert capsys.readouterr().out == f"Added 1 file(s) to the handout {handout}, and updated 0.\n"


@pytest.mark.parametrize("make", [log_odds, folder_with_no_record])
def test_a_whole_course_can_be_made_a_handout(tmp_path, handout, make):
    make(folder := tmp_path / "whole")
    log_odds(folder, "--no-solutions")
    assert contents(folder) == contents(handout)
    assert not (folder / "notebooks/solutions").exists()


def test_a_solution_with_somebodys_notes_is_named_and_not_deleted(tmp_path, capsys):
    log_odds(tmp_path)
    (path := tmp_path / "notebooks/solutions/00_start_here.ipynb").write_text("my notes")
    log_odds(tmp_path, "--no-solutions")
    assert list(path.parent.iterdir()) == [path]
    assert "as we shipped them:\n  notebooks/solutions/00_start" in capsys.readouterr().out
