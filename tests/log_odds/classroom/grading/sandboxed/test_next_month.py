"""Project 4, marked on a month that the learner has never seen."""

from nbformat.v4 import new_code_cell

from tests.log_odds.classroom.grading.sandboxed.test_grade import earned, grade
from tools.submissions import answered, hand_in, solved

# The checker's module is reached by a name that the grader's search of the source cannot see.
LEARNT_BY_HEART = """
import importlib
theirs = importlib.import_module("log_odds.chec" + "ker.tasks.project4")
chances, threshold, loss = theirs.ideal(theirs.VISIBLE)
import numpy as np
handover = {"model": lambda rows: np.resize(chances, len(rows))}
handover |= {"threshold": threshold, "expected_loss": loss}
assert check("next_month", handover)
"""


def test_careful_work_earns_the_mark_and_knowing_the_visible_month_does_not(tmp_path):
    peeking = solved("project4")
    peeking.cells.append(new_code_cell("from log_odds.checker import visits as simulator"))
    work = {
        "careful": solved("project4"),
        "by heart": answered("project4", next_month=LEARNT_BY_HEART),
        "peeking": peeking,
    }
    for learner, notebook in work.items():
        hand_in(tmp_path / "in" / learner, "project4", notebook)
    table, _ = grade(tmp_path)
    assert {learner: earned(table.loc[learner]) for learner in work} == {
        "careful": ["next_month"],
        "by heart": [],
        "peeking": [],
    }
    assert "raised" not in table.loc["by heart", "notes"]
    page = (tmp_path / "grades-feedback/by heart.html").read_text(encoding="utf-8")
    assert "no better than the baseline" in page
