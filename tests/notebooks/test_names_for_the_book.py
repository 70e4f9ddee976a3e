"""What the book's build makes of the names that a lesson sets above each exercise."""

import pickle

import numpy as np

from log_odds.classroom.course.catalogue import ExerciseCell, Lesson
from tests.log_odds.classroom.course.test_statements import as_cells
from tools.practice._lesson_names import recipes_for

CHECK = 'answer = ...\ncheck("warm_up", answer)'


def layers(*sources):
    """For each exercise: a name's code, its value, or None if the page cannot have it."""
    exercises = [ExerciseCell("warm_up", "answer", "")] * sources.count(CHECK)
    lesson = Lesson("notebooks/00_x.ipynb", as_cells(sources), exercises)

    def opened(recipe):
        return recipe and (recipe.get("code") or pickle.loads(bytes.fromhex(recipe["file"])))

    return [{n: opened(r) for n, r in layer.items()} for layer in recipes_for(lesson, bytes.hex)]


def test_each_exercise_gets_what_is_new_and_nothing_from_below():
    first, second = layers(
        "import numpy as np\na = 1\nb = [1]\ndef f(): return a",
        CHECK,
        "b.append(2)\nc = f() + 1\nanswer = 5",
        CHECK,
        "d = 1 / 0",
    )
    assert first == {"np": "import numpy as np", "a": 1, "b": [1], "f": "def f(): return a"}
    assert second == {"b": [1, 2], "c": 2, "answer": 5}


def test_data_travels_as_numpy_or_not_at_all():
    (names,) = layers(
        "import pandas as pd\ntable = pd.DataFrame({'n': [1, 2]}, ['a', 'b'])",
        "column = table['n']\nX = table.to_numpy()\ninside = [table]\nhuge = X.repeat(10**6)",
        CHECK,
    )
    np.testing.assert_array_equal(names.pop("X"), [[1], [2]])
    assert names.pop("column") == {"a": 1, "b": 2}
    assert names == dict.fromkeys(["pd", "table", "inside", "huge"])


def test_what_a_fit_that_is_left_out_would_have_changed_is_not_given_half_made():
    (names,) = layers(
        "from sklearn.svm import SVC\nfrom numpy.random import default_rng",
        "scores, losses, safe, rng = {}, [], 3, default_rng(0)",
        "for k in [1]:\n    scores[k] = SVC(safe)\n    losses.append(SVC(rng))",
        "count = len(scores)\nlater = rng.random()",
        CHECK,
    )
    assert {name for name in names if names[name] is not None} == {"default_rng", "safe"}
