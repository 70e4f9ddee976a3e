"""What the explorers say. test_running_notebooks.py sweeps their controls."""

import string

import pytest

from helpers import datasets, explore

WEIGHTS = dict.fromkeys(string.ascii_lowercase, 0.0) | {"w": 2.0, "z": -3.0, "e": 0.25}


def titles(explorer, **values):
    for name, value in values.items():
        explorer._controls[name].value = value
    return " | ".join(ax.get_title() for ax in explorer._figure.axes)


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({}, "3 of 10 wrong"),
        ({"w1": 0.5}, "0 of 10 wrong"),
        ({"w1": -1, "w2": -2, "b": 6}, "10 of 10 wrong"),
        ({"w1": 0, "w2": 0}, "5 of 10 wrong; no line"),
    ],
)
def test_the_line_explorer_counts_errors(values, said):
    assert titles(explore.line(*datasets.ten_points()), **values).startswith(said)


def test_the_loss_explorer_gives_the_mean_loss():
    assert "mean loss 0.199" in titles(explore.losses(*datasets.ten_points()), w1=0.5)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no evidence"),
        ("2024 😀", "no evidence"),
        ("e\u0301", "no evidence"),
        ("W", "+2.00: English, with probability 0.881"),
        ("<b>$z$</b>", "-3.00: Italian, with probability 0.953"),
        ("w" * 200_000, "+400000.00: English, with probability above 0.999"),
        ("w" * 200_001, "limit is 200,000"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_the_letter_explorer_takes_any_text(text, said):
    assert said in titles(explore.letters(WEIGHTS, "start"), text=text)
