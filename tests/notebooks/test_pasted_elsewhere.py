"""Lesson 12's modelling cells can be pasted into a project that lacks the course.

nbval shows that they run. This shows that they take nothing from the cells that are left behind.
"""

import builtins
import re

from log_odds.classroom.course.catalogue import NOTEBOOKS
from log_odds.classroom.course.cells import checks_in
from log_odds.classroom.course.statements import statements_in
from tests.global_names import global_names
from tests.notebook_text import cells
from tests.notebooks.test_names import in_order

LESSON = NOTEBOOKS / "12_your_own_data.ipynb"
SHOWS = re.compile(r"^(from helpers\b|plots\.|explore\.)", re.MULTILINE)


def names_lacking(sources):
    _, needed = global_names("\n".join(in_order(statements_in("\n".join(sources)))))
    return needed - set(vars(builtins))


def test_the_modelling_cells_need_nothing_of_the_courses():
    sources = [cell.source for cell in cells(LESSON, "code")]
    pasted = [source for source in sources if not SHOWS.search(source) and not checks_in(source)]
    script = "\n".join(pasted)
    steps = ["read_csv", "GridSearchCV", "SplineTransformer", "HistGradientBoostingClassifier"]
    steps += ["permutation_importance", "FixedThresholdClassifier", "resample", "joblib.load"]
    assert [step for step in steps if f"{step}(" not in script] == []
    assert not re.search(r"\b(from|import) (helpers|log_odds)\b", script)
    assert names_lacking(pasted) == set()


def test_a_name_from_a_cell_that_is_left_behind_is_found():
    assert names_lacking(["x = 1", "print(sigmoid(x))"]) == {"sigmoid"}
