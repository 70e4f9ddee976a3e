"""From marks to the teacher's table and page, and the learners' pages."""

import pytest
from bs4 import BeautifulSoup

from log_odds.checker.show.verdict import Verdict
from log_odds.classroom.course.catalogue import lessons
from log_odds.classroom.grading.marks import LearnerResult, Marks
from log_odds.classroom.grading.options import chosen_lessons
from log_odds.classroom.grading.pages import class_page, feedback_pages
from log_odds.classroom.grading.results import result_of, row_of
from log_odds.classroom.grading.submissions import Notebook, Submission

STATUSES = {"R": "Right", "W": "Wrong", "N": "Not attempted", "?": "Not marked"}
LETTERS = {status: letter for letter, status in STATUSES.items()}
SET = chosen_lessons(["01", "02", "03", "08"])
ONE, TWO = SET[:2]


def marks(lesson, letters, *notes, cause=""):
    verdicts = (Verdict(STATUSES[letter], "Because.", cause=cause) for letter in letters)
    names = [exercise.name for exercise in lesson.exercises]
    return Marks(lesson, dict(zip(names, verdicts, strict=True)), list(notes))


def result(files, learner="Al", unread=(), among=SET):
    notebooks = [Notebook(name, one.lesson, []) for name, one in files.items()]
    return result_of(learner, Submission(notebooks, [], list(unread)), [*files.values()], among)


def letters_of(marks):
    return "".join(LETTERS[verdict.status] for verdict in marks.verdicts.values())


@pytest.mark.parametrize(
    ("files", "expected", "notes"),
    [
        ({ONE.stem: marks(ONE, "RWNN", "slow")}, "RWNN", ["slow"]),
        ({"x": marks(ONE, "NNNN"), "y": marks(ONE, "NNNN")}, "NNNN", ["found in x"]),
        ({"x": marks(ONE, "NNNN"), ONE.stem: marks(ONE, "WRNN")}, "WRNN", []),
        (
            {"x": marks(ONE, "NW?W", "slow"), "y": marks(ONE, "WRR?")},
            "WRR?",
            ["x, slow", "found in x and y"],
        ),
    ],
)
def test_copies_of_a_lesson_are_pooled(files, expected, notes):
    pooled = result(files, among=[ONE])
    assert letters_of(pooled.marks[0]) == expected
    assert pooled.notes == [f"{ONE.title}: {note}" for note in notes]


def test_a_learner_who_handed_in_another_lesson_has_a_note():
    assert result({}, among=[ONE]).notes == ["not handed in: 01"]


def test_a_file_that_cannot_be_read_is_not_a_zero():
    got = result({TWO.stem: marks(TWO, "RWNN")}, unread=["x could not be read"], among=[ONE, TWO])
    assert [*map(letters_of, got.marks)] == ["????", "RWNN"]
    assert [*row_of(got).values()][:-1] == [*["not marked"] * 4, 1, 0, 0, 0, "not marked"]
    assert got.scaled(10) is None


def test_pages_have_names_that_any_system_can_tell_apart():
    results = [LearnerResult(name, [], []) for name in ["Zoë (1)", "A/b", "a:B", "a?b", "x" * 99]]
    names = ["Zoë (1)", "A_b", "a_B_", "a_b__", "x" * 60]
    assert list(dict(feedback_pages(results))) == [f"{name}.html" for name in names]


def test_a_page_counts_all_that_was_set_and_speaks_as_the_lessons_do():
    ((_, content),) = feedback_pages([result({TWO.stem: marks(TWO, "RRRR", "<i>")}, "<Al>")])
    page = BeautifulSoup(content, "html.parser")
    assert page.title.text == page.h1.text == "Log Odds: feedback for <Al>"
    assert page.b.text == "4 of 16"
    assert list(page.ul.stripped_strings) == [f"{TWO.title}: <i>", "not handed in: 01, 03, 08"]
    assert page.h2.text == "02 From score to probability (4 of 4)"
    assert page.h3.text == "Exercise 1: log-odds by hand"
    assert "_" not in page.get_text()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.label)
def test_each_exercise_has_a_heading_of_its_own(lesson):
    assert len({lesson.heading_of(exercise.name) for exercise in lesson.exercises}) == len(
        lesson.exercises
    )


def test_the_class_page_has_each_pass_rate_and_the_commonest_causes():
    answers = [("RRRR", ""), ("RW?R", "<a sum>"), ("WWRR", "a sign"), ("RWNR", "a sign")]
    results = [result({"x": marks(ONE, letters, cause=cause)}) for letters, cause in answers]
    results.append(LearnerResult("absent", [marks(ONE, "NNNN")], [], handed_in=False))
    page = BeautifulSoup(class_page(results, SET), "html.parser")
    rows = [[cell.get_text(" ", strip=True) for cell in row("td")] for row in page.tbody("tr")]
    assert rows == [
        ["75% (3 of 4)", "1 wrong: a sign"],
        ["25% (1 of 4)", "2 wrong: a sign 1 wrong: <a sum>"],
        ["67% (2 of 3)", "1 not attempted 1 not marked"],
        ["100% (4 of 4)", ""],
    ]
    assert page.li.text == "01 Which side of the line?, Exercise 2: the closest call: 3 wrong"
    assert page.text.count("Nobody attempted this.") == 3
