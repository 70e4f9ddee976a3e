from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax

from helpers import explore
from helpers.explore._training import _descend
from tests.helpers.explore.hands import drag, titles
from tests.helpers.explore.test_evidence import WEIGHTS, Identifier
from tests.helpers.explore.test_questions import ByLetters
from tests.pictures import assert_looks_like, where_approved

FEW_X = np.array([[0.5, 1], [1, 3.2], [2.5, 0.2], [2, 4], [3.5, 2], [1.5, 0.9]])
FEW_Y = np.array([0, 0, 0, 1, 1, 1])
DICE = np.random.RandomState(0)  # Its numbers are the same in every version of NumPy.
Y = np.arange(200) % 2
X = DICE.normal(size=(200, 2)) * [1, 1.5] + 2.5 * Y[:, None]
Z = X @ [2, 1] - 4
INK = DICE.uniform(size=(2, 64)) ** 3
STRENGTHS = np.logspace(-2, 2, 5)
LOSSES = {"training": [0.1, 0.2, 0.3, 0.4, 0.6], "validation": [0.9, 0.6, 0.45, 0.5, 0.65]}
SCORES = {size: {"one": Z * size / 30, "other": X[:, 0] - 1} for size in (10, 100)}
SCORED = pd.DataFrame({"score": np.clip(Z // 2 + 5, 1, 10), "y": Y, "people": 1})
WORD_MODELS = {"A": ({"win": 2, "mum": -1.5}, -1), "B": ({"win": 0.5, "mum": -3}, 0.5)}


def path(rate):
    return _descend(X, Y, rate, (0, 0, 0), 300)


EXPLORERS = {
    "line": lambda: explore.line(FEW_X, FEW_Y),
    "confidence": lambda: explore.confidence(FEW_X, FEW_Y, np.array([1, 1]), -4),
    "losses": lambda: explore.losses(FEW_X, FEW_Y),
    "outlier": lambda: explore.outlier(FEW_X, FEW_Y, np.array([1, 1]), -4),
    "descent": lambda: explore.descent(X, Y, {rate: path(rate) for rate in (0.01, 0.1, 1)}),
    "epochs": lambda: explore.epochs(X, Y, path(0.5)[:20]),
    "flights": lambda: explore.flights(
        np.array([53, 57, 63, 66, 70, 70, 70, 75, 76, 81]), np.array([1, 1, 1, 0, 0, 0, 1, 1, 0, 0])
    ),
    "penalty": lambda: explore.penalty(STRENGTHS, np.outer(STRENGTHS**-0.5, [3, -1, 0.5]), LOSSES),
    "costs": lambda: explore.costs(Y, expit(Z)),
    "digit": lambda: explore.digit(INK, np.array([3, 8]), lambda X: softmax(3 * X[:, :10], axis=1)),
    "training_size": lambda: explore.training_size(Y, SCORES),
    "spline": lambda: explore.spline(pd.DataFrame({"size": X[:, 1] ** 2}), Y),
    "letters": lambda: explore.letters(WEIGHTS, "we were lazy"),
    "languages": lambda: explore.languages(Identifier(), "ciao the"),
    "words": lambda: explore.words(WORD_MODELS, str.split, "win mum win a b c d e f g h"),
    "predictors": lambda: explore.predictors(
        pd.DataFrame({"one": X[:, 0], "other": X[:, 1], "both": X[:, 0] * X[:, 1]}), Y
    ),
    "question": lambda: explore.question({"one": ByLetters(), "other": ByLetters()}, "a bad cab"),
    "bells": explore.bells,
    "thresholds": lambda: explore.thresholds({"A": SCORED[:100], "B": SCORED[100:]}),
}
MOVES = {
    "line": lambda explorer: drag(explorer, (2, 2), (2.5, 2.5)),
    "outlier": lambda explorer: drag(explorer, (2, 4), (3, -5)),
    "descent": lambda explorer: drag(explorer, (2, -3), panel=1),
    "flights": lambda explorer: drag(explorer, (40, 0.1)),
    "costs": lambda explorer: titles(explorer, ratio=9, threshold=0.7),
    "digit": lambda explorer: drag(explorer, (2, 1), (6, 1), (3, 7)),
    "predictors": lambda explorer: drag(explorer, (0, 2)),
    "bells": lambda explorer: drag(explorer, (3, 0), (4.6, 1.4)),
    "thresholds": lambda explorer: titles(explorer, first=7, second=4),
}
APPROVED = Path(__file__).with_name("approved")


def test_every_explorer_has_a_picture():
    assert set(EXPLORERS) == set(explore.__all__) - {"Explorer"}


@where_approved
@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_looks_as_it_did_when_approved(name, tmp_path):
    explorer = EXPLORERS[name]()
    assert_looks_like(APPROVED / f"{name}.png", explorer._picture.frame, tmp_path)
    if name in MOVES:
        MOVES[name](explorer)
        assert_looks_like(APPROVED / f"{name}_moved.png", explorer._picture.frame, tmp_path)
