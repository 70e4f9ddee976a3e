"""A folder that the first release's `log-odds` made, worked in, and then opened by today's."""

import re
import shutil

import nbformat
import pytest

from helpers.classroom._course import course_files
from helpers.classroom._folder import MANIFEST
from tests.classroom.folders import LESSON, contents, released_files
from tests.releases.release import released_log_odds, solved, stored, todays_log_odds
from tools.refresh import execute

TODAY = course_files()
ONLY_RUN = "notebooks/00_start_here.ipynb"
ANNOTATED = "notebooks/03_likelihood_to_loss.ipynb"
EDITED = [LESSON, ANNOTATED, "data/challenger.csv"]
OWN = ["notebooks/my_start.ipynb", "notebooks/notes é.txt", "data/mine.csv"]


@pytest.fixture(scope="module")
def as_left(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home") / "my cours é"
    released_log_odds(release, folder)
    assert contents(folder) == released_files()

    # The kernel too has the release's helpers, so the saved verdicts are in its words.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(release))
        for name, notebook in {
            LESSON: solved("02_score_to_probability"),
            ONLY_RUN: stored("00_start_here"),
        }.items():
            execute(notebook, folder / "notebooks")
            nbformat.write(notebook, folder / name)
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
    assert re.search(r"^02 .* 4 of 4 ", todays_log_odds(folder, "--progress"), re.MULTILINE)


def test_the_bare_command_finds_the_folder_that_it_made_then(release, tmp_path):
    released_log_odds(release, cwd=tmp_path)
    todays_log_odds(cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["log-odds"]
    assert (tmp_path / "log-odds" / LESSON).read_bytes() == TODAY[LESSON]
