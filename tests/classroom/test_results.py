"""From marks to the teacher's table and the learners' pages."""

import pytest
from bs4 import BeautifulSoup

from helpers.classroom._marking import Marks
from helpers.classroom._notebooks import Lesson, Slot
from helpers.classroom._results import Result, feedback_pages, grade_table, result_of
from helpers.classroom._submissions import Notebook, Submission
from helpers.exercises._verdict import Verdict

STATUSES = {"R": "Right", "W": "Wrong", "N": "Not attempted"}


def lesson(stem, names, release=""):
    cells, slots = [{"source": f"# {stem} <title>"}], [Slot(name, name, name) for name in names]
    return Lesson(f"notebooks/{stem}.ipynb", cells, slots, release)


ONE, OLD_ONE, TWO = lesson("one", "ab"), lesson("one", "az", "first"), lesson("two", "c")


def marks(edition, letters, *notes):
    verdicts = (Verdict(STATUSES[letter], "Because.") for letter in letters)
    names = [slot.name for slot in edition.slots]
    return Marks(edition, dict(zip(names, verdicts, strict=True)), list(notes))


def result(**files):
    notebooks = [Notebook(name, one.lesson, []) for name, one in files.items()]
    return result_of(Submission("Al", notebooks, ["late"]), list(files.values()), [ONE, TWO])


@pytest.mark.parametrize(
    ("files", "expected", "notes"),
    [
        ({"two": marks(TWO, "R", "slow")}, marks(TWO, "R"), ["two: slow"]),
        ({"x": marks(ONE, "NN"), "y": marks(ONE, "NN")}, marks(ONE, "NN"), ["one: found in x"]),
        ({"x": marks(ONE, "NN"), "one": marks(ONE, "WR")}, marks(ONE, "WR"), []),
        (
            {"one": marks(ONE, "NW", "slow"), "x": marks(ONE, "WR")},
            marks(ONE, "WR"),
            ["one: one, slow", "one: found in one and x"],
        ),
        (
            {"one": marks(ONE, "RW"), "x": marks(ONE, "NN", "slow")},
            marks(ONE, "RW"),
            ["one: x, slow", "one: found in one and x"],
        ),
        (
            {"one": marks(ONE, "RW"), "x": marks(OLD_ONE, "NR")},
            marks(OLD_ONE, "RR"),
            ["one: found in one and x", "one: from an earlier release"],
        ),
    ],
)
def test_copies_of_a_lesson_are_pooled(files, expected, notes):
    pooled = result(**files)
    assert (pooled.learner, pooled.marks) == ("Al", [expected])
    assert [note.partition(", and marked")[0] for note in pooled.notes] == ["late", *notes]


def test_the_table_has_a_column_for_each_exercise_that_anybody_was_set():
    results = [
        Result("Al", [marks(OLD_ONE, "WR"), marks(TWO, "R")], ["a\x1b", "b\ud800"]),
        Result("Bo", [], ["x" * 3_000]),
    ]
    table = grade_table(results, [ONE, TWO])
    assert list(table) == ["learner", "a", "b", "z", "c", "total", "notes"]
    assert table.to_numpy().tolist() == [
        ["Al", 0, 0, 1, 1, 2, "a?; b?"],
        ["Bo", 0, 0, 0, 0, 0, "x" * 2_000],
    ]


def test_pages_have_names_that_any_system_can_tell_apart():
    results = [Result(name, [], []) for name in ["Zoë (1)", "A/b", "a:B", "a?b", "x" * 99]]
    names = ["Zoë (1)", "A_b", "a_B_", "a_b__", "x" * 60]
    assert list(dict(feedback_pages(results))) == [f"{name}.html" for name in names]


def test_a_page_shows_each_attempt_and_only_names_the_rest():
    three = lesson("three", "d")
    handed_in = [marks(ONE, "RN"), marks(TWO, "N"), marks(three, "N")]
    ((_, content),) = feedback_pages([Result("<Al>", handed_in, ["<late>", "\ud800"])])
    page = BeautifulSoup(content, "html.parser")
    assert (page.html["lang"], page.meta["charset"]) == ("en", "utf-8")
    assert page.title.text == page.h1.text == "Log Odds: feedback for <Al>"
    assert page.b.text == "1 of 4"
    assert list(page.ul.stripped_strings) == ["<late>", "?"]
    assert list(page.stripped_strings)[-10:] == [
        *["one <title> (1 of 2)", "a", "Right.", "Because.", "b", "Not attempted.", "Because."],
        *["Not attempted", "two <title>", "three <title>"],
    ]
