"""The numbers in the prose. tests/quoted_numbers.py states the rule."""

import re

import pytest

from tests.notebook_text import ALL_NOTEBOOKS, every_notebook
from tests.quoted_numbers import claims, given_in, quoted_in, unsupported


@every_notebook
def test_each_number_is_shown_nearby_or_declared_as_given(path):
    faults = {}
    for cell, evidence in claims(path):
        missing, given = set(unsupported(quoted_in(cell.source), evidence)), set(given_in(cell))
        if missing != given:
            faults[cell.id] = {"not shown": missing - given, "needlessly given": given - missing}
    assert faults == {}


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("loss 0.199, 19.9% or 20% of 1,500, and −2.5 at 0.001", []),
        ("3-0.199 in [lesson 04](https://example.org/44.5), or 4.5e3", []),
        ("is 0.198.", ["0.198"]),
        ("0.199331", ["0.199331"]),
        ("−0.199 and $-0.199$ and 2.5", ["−0.199", "-0.199", "2.5"]),
        (r"21% and $19\%$ and 0.2%", ["21%", r"19\%", "0.2%"]),
        ("1,501 of 500", ["1,501", "500"]),
    ],
)
def test_the_check_minds_digits_signs_and_percentages(text, missing):
    assert unsupported(quoted_in(text), "loss 0.19933 f(1_500, -2.5, 1e-3)") == missing


def altered(number):
    yield re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 1) % 10), number)
    yield number[1:] if number[0] in "-−" else f"−{number}"


def test_nearly_every_slip_in_a_last_digit_or_a_sign_would_be_caught():
    caught = [
        bool(unsupported([slip], evidence)) and slip not in given_in(cell)
        for path in ALL_NOTEBOOKS
        for cell, evidence in claims(path)
        for number in quoted_in(cell.source)
        for slip in altered(number)
    ]
    print(f"{sum(caught)} of {len(caught)} slips are caught")
    assert len(caught) > 500
    assert sum(caught) > 0.9 * len(caught)
