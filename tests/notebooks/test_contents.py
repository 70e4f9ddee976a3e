"""The tables of lessons, and the links at their feet."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from log_odds.classroom.course.catalogue import by_route
from tests.notebook_text import LESSONS, ROOT, cells
from tools.contents import outdated

ABOUT = {"question": "Why?", "builds": "A tree", "needs": "03", "afterwards": "prune"}
ON_A_ROUTE = ABOUT | {"routes": ["language"]}


@pytest.fixture
def root(tmp_path):
    for name in ["notebooks", "docs"]:
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "README.md", tmp_path)
    return tmp_path


def add_lesson(root, opening, **metadata):
    for folder in ["notebooks", "notebooks/solutions"]:
        cells = [new_markdown_cell(opening, metadata=metadata), new_markdown_cell("The end.")]
        nbformat.write(new_notebook(cells=cells), root / folder / "99_trees.ipynb")


def test_the_tables_and_links_are_up_to_date():
    assert list(outdated()) == [], "Run: python -m tools.contents"


def test_a_new_lesson_is_listed_and_linked(root):
    add_lesson(root, "# 99 Trees\n\nAllow 20 minutes.", contents=ON_A_ROUTE)
    changes = {path.relative_to(root).as_posix(): text for path, text in outdated(root).items()}
    last = by_route()["language"][-1].file_name
    expected = {
        "README.md": "| [99 Trees](notebooks/99_trees.ipynb) | A tree |\n\n",
        "docs/teaching.md": "| 99 | 03 | prune | 20 |\n| Project 1 ",
        "notebooks/00_start_here.ipynb": "| [99 Trees](99_trees.ipynb) | Why? |",
        f"notebooks/{last}": " · Next: [99 Trees](99_trees.ipynb)",
        f"notebooks/solutions/{last}": "Onward: [99 Trees](../99_trees.ipynb)",
        "notebooks/99_trees.ipynb": f"]({last}) · [Solutions](solutions/99_trees.ipynb)",
        "notebooks/solutions/99_trees.ipynb": "Back: [99 Trees](../99_trees.ipynb)",
    }
    assert set(changes) == set(expected)
    for name, text in changes.items():
        assert expected[name] in text
        (root / name).write_text(text, encoding="utf-8")
    assert outdated(root) == {}


def test_a_lesson_that_does_not_describe_itself_is_named(root):
    add_lesson(root, "# 99 Trees\n\nAllow 20 minutes.")
    with pytest.raises(ValueError, match="99_trees.ipynb must open with"):
        outdated(root)


def test_a_lesson_on_no_known_route_is_named(root):
    add_lesson(root, "# 99 Trees\n\nAllow 20 minutes.", contents=ABOUT | {"routes": ["botany"]})
    with pytest.raises(ValueError, match="99_trees.ipynb's routes must be among"):
        outdated(root)


@pytest.mark.parametrize(
    ("lesson", "linked"),
    [(1, "00 02"), (6, "05 08 07"), (7, "06 11"), (9, "08 14 10"), (14, "09 16"), (16, "14 00")],
)
def test_the_links_at_a_foot_follow_the_routes(lesson, linked):
    foot = cells(LESSONS[lesson], "markdown")[-1].source.splitlines()[-1]
    assert re.findall(r"\]\((\d\d)_", foot) == linked.split()


@pytest.mark.parametrize("route", ["statistics", "machine learning", "language"])
def test_a_route_holds_whatever_its_lessons_need(route):
    routes, done = by_route(), set()
    for lesson in routes["core"] + routes[route]:
        assert set(re.findall(r"\d\d", lesson.contents.needs)) <= done, lesson.title
        done.add(lesson.label)
