"""Exercises of lesson 05. Checking them imports no TensorFlow."""

from typing import Any

import numpy as np

from log_odds.checker.keras_models import layer_sizes, loss_of, outputs_of
from log_odds.checker.maths import cross_entropy, sigmoid
from log_odds.checker.task import (
    COLUMN_AGAINST_ROW,
    FLIPPED_SIGN,
    SUM_FOR_MEAN,
    Array,
    Exercise,
    Milestone,
    by_hand,
    constant,
)

POINTS = [[1.0, 0.0, 2.0], [-1.0, 3.0, 0.5]], [0.0, 1.0], [0.5, -1.0, 0.25], 0.5


def hinge_gradient(X: Array, y: Array, w: Array) -> Array:
    sign = 2 * y - 1
    return -X.T @ (sign * (sign * (X @ w) < 1)) / len(y)


def travelled(slopes: Array, rate: float, momentum: float) -> float:
    return -rate * np.sum(slopes * np.cumsum(momentum ** np.arange(len(slopes)))[::-1])


def unit(w: Array, b: float) -> list[Array]:
    return [w[:, None], np.array([b])]


def inputs_and_units(model: Any) -> tuple[Any, ...]:
    sizes = layer_sizes(model)
    return sizes[0], sizes[1:]


KERAS_MODEL = Milestone(
    "my_model",
    {
        "its inputs and layers": Exercise(
            constant((3, [1])),
            cases=[()],
            mistakes={
                "the Input gives the number of features, and there are three.": constant((2, [1])),
                "one unit for each class. A single unit gives p, and 1 - p needs no other.": (
                    constant((3, [2]))
                ),
                "one unit for each feature. A single unit already reads all the features.": (
                    constant((3, [3]))
                ),
            },
            parts=("features", "units in each layer"),
            use=inputs_and_units,
            takes="model",
        ),
        "its output, once given the weights below": Exercise(
            lambda X, y, w, b: sigmoid(X @ w + b)[:, None],
            cases=[POINTS],
            mistakes={
                "these are scores. The unit needs an activation to make them probabilities.": (
                    lambda X, y, w, b: (X @ w + b)[:, None]
                ),
                "softmax over one unit, which is always 1.": (
                    lambda X, y, w, b: np.ones((len(X), 1))
                ),
            },
            symptoms={"the activation is not lesson 02's function.": constant(True)},
            tolerance=1e-5,
            use=lambda model, X, y, w, b: outputs_of(model, X, unit(w, b)),
            takes="model",
        ),
        "its loss": Exercise(
            lambda X, y, w, b: cross_entropy(y, X @ w + b),
            cases=[POINTS],
            draw=lambda case: (case.real(case.m, 3), case.labels(), case.chance(3), case.real()),
            mistakes={
                "that is the squared error, which lesson 03 turned down.": (
                    lambda X, y, w, b: np.mean((sigmoid(X @ w + b) - y) ** 2)
                ),
            },
            symptoms={"the loss is not the cross-entropy for two classes.": constant(True)},
            tolerance=1e-5,
            use=lambda model, X, y, w, b: loss_of(model, X, y[:, None], unit(w, b)),
            takes="model",
        ),
    },
    from_scratch=False,
)

EXERCISES = {
    "keras_model": KERAS_MODEL,
    "updates_by_hand": by_hand(
        160,
        {
            "the short batch at the end of each epoch was left out. It makes an update too.": 155,
            "there is no such thing as a part of an update. Round each epoch's count up.": 156.25,
            "that is one epoch. There are five.": 32,
            "that counts points seen. There is one update for each batch.": 5000,
            "the rounding up happens in each epoch, since each ends with its own short batch.": 157,
            "the short batches were dropped or pooled. Each epoch ends with one of its own.": 156,
            "that is one update for each epoch. There is one for each batch.": 5,
            "that is one epoch, without its short batch.": 31,
            "that is one epoch, not rounded up. There are five.": 31.25,
        },
    ),
    "momentum_path": Exercise(
        travelled,
        cases=[
            ([2.0], 0.1, 0.9),
            ([1.0, 1.0], 0.1, 0.9),
            ([1.0, -1.0, 3.0], 0.5, 0.5),
            ([4.0, 0.0, 0.0, -1.0], 0.25, 0.8),
        ],
        draw=lambda case: (case.real(case.m), case.chance(), case.chance()),
        mistakes={
            "the velocity is forgotten between steps, which leaves plain SGD.": (
                lambda slopes, rate, momentum: -rate * slopes.sum()
            ),
            "that is the last velocity. The weight is the sum of all the velocities.": (
                lambda slopes, rate, momentum: -rate * np.polyval(slopes, momentum)
            ),
            "the weight moves before the velocity is updated, so it is a step behind.": (
                lambda slopes, rate, momentum: travelled(slopes[:-1], rate, momentum)
            ),
            "the new slope is shrunk too. The momentum applies to the old velocity alone.": (
                lambda slopes, rate, momentum: travelled(slopes, rate * momentum, momentum)
            ),
            "the new slope is scaled by 1 - momentum. Here it enters in full.": (
                lambda slopes, rate, momentum: travelled(slopes, rate * (1 - momentum), momentum)
            ),
            "the rate is applied twice: to the slope, and again to the velocity.": (
                lambda slopes, rate, momentum: travelled(slopes, rate**2, momentum)
            ),
            "that is every position on the way. Return only the last.": (
                lambda slopes, rate, momentum: [
                    travelled(slopes[: end + 1], rate, momentum) for end in range(len(slopes))
                ]
            ),
        },
    ),
    "logit_accuracy": Exercise(
        lambda y, logits: np.mean((logits.ravel() > 0) == y),
        cases=[
            ([0, 1], [[-0.3], [0.3]]),
            ([1, 1, 0], [[2.0], [0.1], [0.4]]),
            ([0, 1, 0, 1], [[-2.0], [0.2], [-0.1], [-3.0]]),
            ([0], [[0.0]]),
            ([1, 0], [[3.0], [-2.0]]),
            ([1, 0, 0, 1, 1, 0, 0], [[0.3], [-0.2], [1.5], [2.5], [-0.7], [-4.0], [-1.2]]),
        ],
        draw=lambda case: (case.labels(), case.real(case.m, 1)),
        starter=lambda y, logits: np.mean((logits.ravel() > 0.5) == y),
        bug="scores are cut at one half, which is the threshold for probabilities.",
        mistakes={
            COLUMN_AGAINST_ROW: lambda y, logits: np.mean((logits > 0) == y),
            "a tie went to class 1. In this course a score of exactly 0 goes to class 0.": (
                lambda y, logits: np.mean((logits.ravel() >= 0) == y)
            ),
            "argmax over one column, which is always 0.": lambda y, logits: np.mean(y == 0),
            "probabilities are cut at 0, so all are class 1. Cut scores at 0, or p at a half.": (
                lambda y, logits: np.mean(y == 1)
            ),
            "nothing is turned into a decision before it is compared with the label.": (
                lambda y, logits: np.mean(sigmoid(logits.ravel()) == y)
            ),
        },
    ),
    "hinge_gradient": Exercise(
        hinge_gradient,
        cases=[
            ([[2.0]], [1.0], [0.25]),
            ([[1.0, 2.0], [-1.0, 0.5]], [1.0, 0.0], [0.3, -0.6]),
            ([[1.0, 2.0], [3.0, -1.0], [0.0, 4.0]], [0.0, 1.0, 1.0], [-0.5, 0.7]),
        ],
        draw=lambda case: (
            case.real(case.m, case.n),
            [*map(float, case.labels())],
            case.real(case.n),
        ),
        mistakes={
            FLIPPED_SIGN: lambda X, y, w: -hinge_gradient(X, y, w),
            SUM_FOR_MEAN: lambda X, y, w: hinge_gradient(X, y, w) * len(y),
            "the margin uses y where it needs 2y - 1, so points of class 0 count for nothing.": (
                lambda X, y, w: -X.T @ (y * (X @ w < 1)) / len(y)
            ),
            "that is the loss. Ask the tape for its gradient.": (
                lambda X, y, w: np.maximum(0, 1 - (2 * y - 1) * (X @ w)).mean()
            ),
            "the score is used as the margin. Turn it to face the true class.": (
                lambda X, y, w: hinge_gradient(X, np.ones(len(y)), w)
            ),
            "the max with 0 is missing, so safe points still add to the gradient.": (
                lambda X, y, w: -X.T @ (2 * y - 1) / len(y)
            ),
        },
        tolerance=1e-5,
    ),
}
