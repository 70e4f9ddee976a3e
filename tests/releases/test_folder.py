"""A folder of each stored format, worked in, and then opened by today's `log-odds`."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest

from log_odds.classroom.course.files import course_files
from log_odds.classroom.launcher.folder import MANIFEST
from tests.log_odds.classroom.launcher.folders import (
    LESSON,
    contents,
    edit,
    folder_with_no_record,
    run_and_save,
)
from tests.releases.release import released_log_odds, solved, todays_log_odds

TODAY = course_files()
BY_HAND = "log_odds_by_hand"
ONLY_RUN = "notebooks/00_start_here.ipynb"
ANNOTATED = "notebooks/03_likelihood_to_loss.ipynb"
EDITED = [LESSON, ANNOTATED, "data/challenger.csv"]
OWN = ["notebooks/my_start.ipynb", "notebooks/notes é.txt", "data/mine.csv"]


@pytest.fixture(scope="module", params=["no record", "a record of version 1"])
def as_left(request, release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home") / "my cours é"
    if request.param == "no record":
        folder_with_no_record(folder)
    else:
        released_log_odds(release, folder)
        assert json.loads((folder / MANIFEST).read_bytes())["format"] == 1

    run_and_save(folder / ONLY_RUN)
    notebook = nbformat.read(folder / LESSON, as_version=4)
    (exercise,) = [cell for cell in notebook.cells if BY_HAND in cell.source]
    (answer,) = [cell for cell in solved(Path(LESSON).stem).cells if BY_HAND in cell.source]
    exercise.outputs = answer.outputs  # The verdict, in the release's own words.
    nbformat.write(notebook, folder / LESSON)
    edit(folder / LESSON)
    notebook = nbformat.read(folder / ANNOTATED, as_version=4)
    notebook.cells[0].source += "\n\nAsk about this on Monday."
    nbformat.write(notebook, folder / ANNOTATED)
    with (folder / "data/challenger.csv").open("ab") as file:
        file.write(b"31,1\n")
    (folder / "notebooks/01_which_side.ipynb").rename(folder / OWN[0])
    for name in OWN[1:]:
        (folder / name).write_bytes(b"x,y\n1,2\n")
    return folder


@pytest.fixture
def folder(as_left, tmp_path):
    return shutil.copytree(as_left, tmp_path / as_left.name)


def test_all_work_is_kept_and_the_rest_is_brought_up_to_date(folder):
    before = contents(folder)
    todays_log_odds(folder)
    after = contents(folder)
    theirs = {name: before[name] for name in EDITED + OWN}
    outputs = {ONLY_RUN.replace(".ipynb", ".old.ipynb"): before[ONLY_RUN]}
    assert after == TODAY | theirs | outputs | {MANIFEST: after[MANIFEST]}
    todays_log_odds(folder)
    assert contents(folder) == after


@pytest.mark.parametrize("flag", ["--newer", "--no-solutions", "--progress"])
def test_no_flag_changes_a_learners_file(folder, flag):
    before = contents(folder)
    todays_log_odds(folder, flag)
    after = contents(folder)
    assert [name for name in EDITED + OWN if after.get(name) != before[name]] == []
    assert before[ONLY_RUN] in after.values()


def test_exercises_that_were_passed_still_count(folder):
    todays_log_odds(folder)
    assert re.search(r"^02 .* 1 of 4 ", todays_log_odds(folder, "--progress"), re.MULTILINE)


def test_the_bare_command_finds_the_folder_that_it_made_then(release, tmp_path):
    released_log_odds(release, cwd=tmp_path)
    todays_log_odds(cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["log-odds"]
    assert (tmp_path / "log-odds" / LESSON).read_bytes() == TODAY[LESSON]
