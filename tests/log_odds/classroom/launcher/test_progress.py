import re
import shutil

import nbformat
import pytest

from log_odds.classroom.course.catalogue import lessons
from log_odds.classroom.course.cells import checks_in
from log_odds.classroom.course.recognising import identify
from log_odds.classroom.launcher.command import main
from tests.log_odds.classroom.launcher.folders import (
    LESSON,
    contents,
    folder_with_no_record,
    log_odds,
)
from tools.refresh import execute


def progress(folder, capsys):
    capsys.readouterr()
    main([str(folder), "--progress"])
    return re.sub(" +", " ", capsys.readouterr().out)


def work(path, **answers):
    """Run these exercises alone, with these values, and save."""
    notebook = nbformat.read(path, as_version=4)
    stubs = [f"{name} = ..." for name in answers]
    notebook.cells = [cell for cell in notebook.cells if any(s in cell.source for s in stubs)]
    notebook.cells.insert(0, nbformat.v4.new_code_cell("from helpers.exercises import check"))
    for cell in notebook.cells:
        for name, value in answers.items():
            cell.source = cell.source.replace(f"{name} = ...", f"{name} = {value}")
    execute(notebook, path.parent)
    nbformat.write(notebook, path)


def test_it_lists_what_is_passed_and_what_is_next_and_changes_nothing(tmp_path, capsys):
    log_odds(tmp_path)
    assert "\n0 of 99 passed" in progress(tmp_path, capsys)  # The solutions do not count.
    work(tmp_path / "notebooks/00_start_here.ipynb", answer=-1)
    work(tmp_path / "notebooks/01_which_side.ipynb", score=4)
    work(shutil.copy(tmp_path / LESSON, tmp_path / "notebooks/mine.ipynb"), score=2.94)
    (tmp_path / "notebooks/projects/2_federalist.ipynb").write_text("{")
    before, shown = contents(tmp_path), progress(tmp_path, capsys)
    assert "00 Start here 1 of 1 warm_up\n01 Which side of the line? 0 of 4\n" in shown
    assert "02 From score to probability 1 of 4 log_odds_by_hand\n" in shown
    assert "NumPy 0 of 5\nProject 1" in shown
    assert "Cannot read notebooks/projects/2_federalist.ipynb" in shown
    assert shown.endswith("Next: side_by_hand, in notebooks/01_which_side.ipynb\n")
    assert contents(tmp_path) == before


def test_an_older_copy_is_counted_by_todays_exercises(tmp_path, capsys):
    work(folder_with_no_record(tmp_path) / LESSON, score=2.94)
    shown = progress(tmp_path, capsys)
    assert "02 From score to probability 1 of 4 log_odds_by_hand\n" in shown
    assert "13 Words as evidence 0 of 4 (missing or unreadable)" in shown


def test_a_folder_with_no_course_is_not_made_one(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path / "typo"), "--progress"])
    assert "none of the course's notebooks" in capsys.readouterr().err
    assert not (tmp_path / "typo").exists()


def test_each_lesson_is_known_without_its_name_or_without_its_checks():
    for lesson in lessons():
        unchecked = [cell for cell in lesson.cells if not checks_in(cell["source"])]
        assert identify("x.ipynb", lesson.cells) is identify("x.ipynb", unchecked) is lesson
    assert identify("x.ipynb", []) is None
