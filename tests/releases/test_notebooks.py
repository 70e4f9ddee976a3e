"""The release's notebooks, run with today's helpers, print what they stored."""

import copy
import re
from difflib import unified_diff

import pytest

from tests.notebook_text import pictures, printed
from tests.releases.release import (
    VERDICT,
    notebook_names,
    released_log_odds,
    solved,
    stored,
    todays_log_odds,
)
from tools.refresh import execute

LESSONS = [name for name in notebook_names() if "/" not in name]
PROJECTS = [
    name.replace("projects/", "solutions/") for name in notebook_names() if "projects/" in name
]
# Each pattern matches the words of then and of now. Any other difference fails.
ACCEPTED = {
    "exercises gained cases that catch wrong answers": r"(?<=^Right\. It passes all )\d+",
    "a penguin's id is no group": r"(?<=\['Date Egg'\]\?)(\nShould group_column .*)?$",
    "groups are dealt into other folds": (
        r"(?<=^always the commonest class: accuracy 0\.333\n).*\n.*$"
        r"|^(account|billing|delivery)( +\d+){3}$"
    ),
}


@pytest.fixture(scope="module")
def course(release, tmp_path_factory):
    """Here an edited lesson stays as it was, but finds today's data beside it."""
    released_log_odds(release, folder := tmp_path_factory.mktemp("course"))
    todays_log_odds(folder)
    return folder


def transcript(notebook):
    text = "\n".join(
        f"[{cell.id}, {len(pictures(cell))} picture(s)]\n{printed(cell)}"
        for cell in notebook.cells
        if cell.cell_type == "code"
    )
    for reason, pattern in ACCEPTED.items():
        text = re.sub(pattern, f"<{reason}>", text, flags=re.MULTILINE)
    return text.splitlines()


def test_the_release_has_fourteen_lessons_and_three_projects():
    assert (len(LESSONS), len(PROJECTS)) == (14, 3)


@pytest.mark.parametrize("name", LESSONS + PROJECTS)
def test_a_solved_notebook_prints_what_it_did(course, name):
    then = solved(name) if name in LESSONS else stored(name)
    execute(now := copy.deepcopy(then), (course / "notebooks" / name).parent)
    difference = "\n".join(unified_diff(transcript(then), transcript(now), "then", "now"))
    assert not difference, difference
    assert set(VERDICT.findall("\n".join(transcript(now)))) == {"Right"}
