"""Answers that are objects. A stand-in for Keras keeps these quick."""

from types import SimpleNamespace

import numpy as np
import pytest

from log_odds.checker.judge import judge
from log_odds.checker.keras_models import layer_sizes, loss_of, outputs_of
from log_odds.checker.task import Exercise, Unusable
from tools.benchmarks.verdicts import run_as_cell

SCALER = Exercise(
    lambda k, x: k * x, [(2.0, 3.0)], use=lambda made, k, x: made(k).times(x), takes="class"
)


@pytest.mark.parametrize(
    ("stored", "result", "said"),
    [
        ("self.size = k", "size * x", "plain size. What belongs to the object is self.size."),
        ("pass", "times(x)", "is self.times."),
        ("size = k", "self.size * x", "self.size was never set. A plain size is"),
        ("pass", "k * x", "k must be stored as self.k"),
        ("pass", "self.times(self, x)", "self comes first"),
        ("pass", "other * x", "nothing is called other"),
        ("pass", "-6", "a flipped sign"),
    ],
)
def test_a_slip_with_self_is_named(stored, result, said):
    code = f"class answer:\n def __init__(self, k): {stored}\n def times(self, x): return {result}"
    assert said in judge(SCALER, run_as_cell(code)).cause


class Model(SimpleNamespace):
    built, compiled, loss, losses, input_shape = True, True, "squared", [], (None, 2)
    layers = [object(), SimpleNamespace(units=3)]
    weights = [np.zeros(2)]

    def get_weights(self):
        return self.weights

    def set_weights(self, weights):
        self.weights = weights

    def __call__(self, X):
        return X @ self.weights[0]

    def compute_loss(self, X, y, outputs):
        return np.sum((outputs - y) ** 2) / len(X)


def test_a_model_is_tried_with_known_weights_and_given_its_own_back():
    model, X, weights = Model(), np.eye(2), [np.array([3.0, 5.0])]
    assert layer_sizes(model) == [2, 3]
    assert outputs_of(model, X, weights).tolist() == [3, 5]
    assert loss_of(model, X, np.ones(2), weights) == 10
    assert model.weights[0].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("model", "said"),
    [
        (SimpleNamespace(layers=[]), "not a Keras model"),
        (SimpleNamespace(get_weights=list), "not a Keras model"),
        (Model(built=False), "keras.Input"),
        (Model(losses=[1]), "a penalty"),
        (Model(compiled=False), "no loss yet"),
        (Model(loss=None), "no loss yet"),
        (Model(weights=[np.zeros(3)]), r"shapes \[\(3,\)\], and the task's have \[\(2,\)\]"),
    ],
)
def test_a_model_that_cannot_be_tried_is_told_why(model, said):
    with pytest.raises(Unusable, match=said):
        outputs_of(model, np.eye(2), [np.ones(2)])
        loss_of(model, np.eye(2), np.ones(2), [np.ones(2)])
