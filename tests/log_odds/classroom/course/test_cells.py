import pytest

from log_odds.classroom.course.cells import checks_in


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('check("a", f)  # (mine)', [("a", "f")]),
        ("print(check('a', f))", [("a", "f")]),
        ('check(\n    "a",\n    f,\n)', [("a", "f")]),
        ('check(name="a", answer=f)', [("a", "")]),
        ('check("a", f(2))\ncheck("b", 3)', [("a", ""), ("b", "")]),
        ('def broken(:\ncheck("a", f)', [("a", "f")]),
        ('# check("a", f)\nrecheck("a", f)', []),
    ],
)
def test_the_calls_of_check_are_found(source, found):
    assert checks_in(source) == found
