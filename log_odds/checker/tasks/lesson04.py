"""Exercises of lesson 04."""

from functools import partial

import numpy as np

from log_odds.checker.maths import gradient, sigmoid
from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import (
    FLIPPED_SIGN,
    SUM_FOR_MEAN,
    Array,
    Exercise,
    by_hand,
)

UPHILL = f"{FLIPPED_SIGN} The gradient points uphill, so subtract it."
NEW_W = "b was updated with the new w. Find both slopes before moving either."
FITS = [
    ([[2.0]], [1], [0.5], 0.0, 1.0),
    ([[1.0, 2.0], [-1.0, 0.5]], [1, 0], [0.5, -1.0], 0.25, 0.3),
    ([[1.0, 2.0], [3.0, -1.0], [0.0, 4.0]], [0, 1, 1], [-0.5, 0.2], -1.0, 0.1),
    ([[0.3, -1.1, 2.0], [1.7, 0.4, -0.6]], [1, 1], [0.7, 1.3, -0.4], 0.6, 0.45),
]


def step(
    X: Array, y: Array, w: Array, b: float, rate: float, decay: float = 0, late_b: bool = False
) -> tuple[Array, float]:
    new_w = w - rate * (X.T @ (sigmoid(X @ w + b) - y) / len(y) + decay * w)
    return new_w, b - rate * np.mean(sigmoid(X @ (new_w if late_b else w) + b) - y)


def late_step(X: Array, y: Array, w: Array, b: float, rate: float) -> tuple[Array, float]:
    w = w - rate * X.T @ (sigmoid(X @ w + b) - y) / len(y)
    b = b - rate * np.mean(sigmoid(X @ w + b) - y)
    return w, b


def slopes(X: Array, error: Array) -> tuple[Array, float]:
    return X.T @ error / len(X), error.mean()


GRADIENT_MISTAKES = {
    f"{FLIPPED_SIGN} The error is p - y, and not the residual y - p.": (
        lambda X, y, w, b: slopes(X, y - sigmoid(X @ w + b))
    ),
    SUM_FOR_MEAN: lambda X, y, w, b: slopes(X, (sigmoid(X @ w + b) - y) * len(y)),
    "the error uses the score. It needs the probability.": (
        lambda X, y, w, b: slopes(X, X @ w + b - y)
    ),
    "the error uses the decision, 0 or 1. It needs the probability.": (
        lambda X, y, w, b: slopes(X, (X @ w + b > 0) - y)
    ),
    "the bias is missing from the score.": lambda X, y, w, b: gradient(X, y, w, 0),
    "the sigmoid's slope, p (1 - p), is still there. It cancels.": (
        lambda X, y, w, b: slopes(
            X, (sigmoid(X @ w + b) - y) * sigmoid(X @ w + b) * sigmoid(-X @ w - b)
        )
    ),
    "that divides by the number of features. The mean is over the points.": (
        lambda X, y, w, b: slopes(X, (sigmoid(X @ w + b) - y) * len(y) / len(w))
    ),
}


def draw_units(case: RandomCase) -> Case:
    return (
        case.real(case.n),
        case.real(),
        case.between(-50, 50, case.n),
        case.between(0.2, 20, case.n),
    )


EXERCISES = {
    "step_by_hand": by_hand(
        [0.1, -0.05],
        {
            UPHILL: [-0.1, 0.05],
            "that is the gradient. Multiply it by the rate and subtract it from w.": [-1, 0.5],
            "the learning rate was left out.": [1, -0.5],
            "p was taken to be 0. A score of 0 gives a probability of one half.": [0.2, -0.1],
            "the second feature is negative, so its weight moves the other way.": [0.1, 0.05],
            "the error was not multiplied by the features.": [0.05, 0.05],
            "that has the bias too. Give the two weights alone.": [0.1, -0.05, 0.05],
            "the sigmoid's slope, p (1 - p), is still there. It cancels.": [0.025, -0.0125],
        },
    ),
    "gradient": Exercise(
        lambda X, y, w, b: gradient(X, y, w, b),
        cases=[fit[:4] for fit in FITS],
        draw=RandomCase.fit,
        mistakes=GRADIENT_MISTAKES,
        parts=("the slopes for w", "the slope for b"),
    ),
    "one_step": Exercise(
        lambda X, y, w, b, rate: step(X, y, w, b, rate),
        cases=FITS,
        draw=lambda case: (*case.fit(), case.chance()),
        starter=late_step,
        bug=NEW_W,
        parts=("w", "b"),
        keeps_arguments=True,
        mistakes={
            UPHILL: lambda X, y, w, b, rate: step(X, y, w, b, -rate),
            SUM_FOR_MEAN: lambda X, y, w, b, rate: step(X, y, w, b, rate * len(y)),
            "w is now updated with the new b. Find both slopes before moving either.": (
                lambda X, y, w, b, rate: (
                    step(X, y, w, step(X, y, w, b, rate)[1], rate)[0],
                    step(X, y, w, b, rate)[1],
                )
            ),
            "those are the slopes. Return w and b after the step.": (
                lambda X, y, w, b, rate: gradient(X, y, w, b)
            ),
        },
    ),
    "original_units": Exercise(
        lambda w, b, mean, std: (w / std, b - w / std @ mean),
        cases=[([2.0], 1.0, [10.0], [4.0]), ([1.0, -3.0], 0.5, [2.0, -6.0], [0.5, 100.0])],
        draw=draw_units,
        parts=("w", "b"),
        mistakes={
            "the bias is unchanged, but subtracting the mean adds a constant to the score.": (
                lambda w, b, mean, std: (w / std, b)
            ),
            "the bias needs the new weights, w / std, not the old ones.": (
                lambda w, b, mean, std: (w / std, b - w @ mean)
            ),
            f"{FLIPPED_SIGN} The mean was subtracted from x.": (
                lambda w, b, mean, std: (w / std, b + w / std @ mean)
            ),
            "the weights were multiplied by std. The feature was divided by it.": (
                lambda w, b, mean, std: (w * std, b - w * std @ mean)
            ),
            "the weights were converted as if they were features. Substitute into the score.": (
                lambda w, b, mean, std: (w * std + mean, b)
            ),
            "the bias loses mean / std times each weight, and the weights are missing.": (
                lambda w, b, mean, std: (w / std, b - np.sum(mean / std))
            ),
            "the bias was divided by the standard deviation twice.": (
                lambda w, b, mean, std: (w / std, b - w / std**2 @ mean)
            ),
        },
    ),
    "penalised_step": Exercise(
        lambda X, y, w, b, rate, weight_decay: step(X, y, w, b, rate, weight_decay),
        cases=[(*fit, decay) for fit, decay in zip(FITS, (0.2, 1.0, 3.0, 0.7), strict=True)],
        draw=lambda case: (*case.fit(), case.chance(), case.between(0.1, 3)),
        parts=("w", "b"),
        mistakes={
            NEW_W: partial(step, late_b=True),
            UPHILL: lambda X, y, w, b, rate, decay: step(X, y, w, b, -rate, decay),
            "the penalty has no effect on the step.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate)
            ),
            "the penalty's slope is doubled. The 2 from the square cancels the half.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate, 2 * decay)
            ),
            "the penalty's slope was not multiplied by the rate.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate, decay / rate)
            ),
            "the penalty pushes w away from zero. Its slope is added to the gradient.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate, -decay)
            ),
            SUM_FOR_MEAN: (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate * len(y), decay / len(y))
            ),
            "the bias was penalised too.": (
                lambda X, y, w, b, rate, decay: (
                    step(X, y, w, b, rate, decay)[0],
                    step(X, y, w, b, rate)[1] - rate * decay * b,
                )
            ),
            "the half is still in the slope. The 2 from the square cancels it.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate, decay / 2)
            ),
            "the penalty's slope is outside the brackets, so it misses the rate and the minus.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate, -decay / rate)
            ),
            "the penalty's slope was divided by the number of points. Only L is a mean.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate, decay / len(y))
            ),
            "the penalty itself was added. The step needs its slope.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate, decay * (w @ w) / 2 / w)
            ),
            "the penalty's slope is proportional to each weight, and this is the same for all.": (
                lambda X, y, w, b, rate, decay: step(X, y, w, b, rate, decay / w)
            ),
        },
    ),
}
