import pytest

from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.course.statements import given_functions, split_up


def as_cells(sources):
    return [{"cell_type": "code", "id": f"c{n}", "source": s} for n, s in enumerate(sources, 1)]


@pytest.mark.parametrize(
    ("source", "statements"),
    [
        ("a = 1\n\nb = (\n  2\n)", ["a = 1", "b = (\n  2\n)"]),
        ("a = 1; b = 2\r\nc = 3", ["a = 1; b = 2", "c = 3"]),
        ("x = 1\n@cache\ndef f():\n    pass", ["x = 1", "@cache\ndef f():\n    pass"]),
        ("a = 'x\u2028y'\nb = 2", ["a = 'x\u2028y'", "b = 2"]),
        ("%%time\na = 1\n%timeit -n 3 f(a)", ["a = 1", "f(a)"]),
        ("!ls\na = 1", ["get_ipython().system('ls')", "a = 1"]),
        ("a = 1\ndef f(:", ["a = 1\ndef f(:"]),
    ],
)
def test_a_cell_is_split_into_its_statements(source, statements):
    assert split_up(source) == statements


@pytest.mark.parametrize(
    ("body", "given"), [("miss = p - y; return miss", ["f"]), ("miss = y - p; return -miss", [])]
)
def test_renaming_a_variable_does_not_make_a_lessons_function_the_learners(body, given):
    lesson = Lesson("notebooks/x.ipynb", as_cells(["def f(p, y): error = p - y; return error"]), [])
    assert given_functions(lesson, as_cells([f"def f(p, y): {body}"])) == given
