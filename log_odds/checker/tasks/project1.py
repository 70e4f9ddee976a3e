"""Milestones of project 1: logistic regression from nothing."""

import warnings
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from log_odds.checker.maths import (
    CLIPPED,
    cross_entropy,
    floored,
    gradient,
    same_probability,
    sigmoid,
)
from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import (
    COLUMN_AGAINST_ROW,
    FLIPPED_SIGN,
    SUM_FOR_MEAN,
    Array,
    Deferred,
    Exercise,
    Function,
    Milestone,
    constant,
    not_finite,
)
from log_odds.checker.tasks import lesson03, lesson04

FITS = [fit[:4] for fit in lesson04.FITS]
SIX = [[-2.5], [-1.5], [-0.5], [0.5], [1.5], [2.5]], [0, 0, 1, 0, 1, 1]
LOPSIDED = [[0.1, 1.0], [-0.2, 2.0], [0.3, -1.0], [0.0, 0.5], [0.1, 0.0]], [1, 0, 1, 1, 1]
# A feature and a label. With a weight of 10, the scores reach 1,000 on either side.
EXTREMES = [(4.0, 1), (4.0, 0), (-100.0, 1), (-100.0, 0), (100.0, 0), (100.0, 1)]
BOWL = Deferred(lambda: lambda w, b: w @ w + 3 * b, "lambda w, b: w @ w + 3 * b")
CURVED = Deferred(
    lambda: lambda w, b: np.exp(3 * w[0] * b) + w[1] ** 3 * w[2],
    "lambda w, b: np.exp(3 * w[0] * b) + w[1] ** 3 * w[2]",
)


def loss(X: Array, y: Array, w: Array, b: float, weight_decay: float) -> float:
    return cross_entropy(y, X @ w + b) + weight_decay * (w @ w) / 2


def with_decay_scaled(function: Function, times: float) -> Function:
    return lambda X, y, w, b, decay: function(X, y, w, b, times * decay)


def differences(f: Function, w: Array, b: float, back: float = 1e-5) -> tuple[Array, float]:
    start = np.append(w, b)
    ends = [(start + 1e-5 * axis, start - back * axis) for axis in np.eye(len(start))]
    slopes = np.array([f(up[:-1], up[-1]) - f(down[:-1], down[-1]) for up, down in ends])
    return slopes[:-1] / (1e-5 + back), slopes[-1] / (1e-5 + back)


def steepest(slopes: Array) -> float:
    return np.abs(slopes).max()


def descend(
    X: Array,
    y: Array,
    decay: float,
    rate: float,
    tolerance: float,
    max_steps: int,
    size: Function = steepest,
) -> tuple[Array, float, int]:
    w = np.zeros(X.shape[1])
    b = 0.0
    for steps in range(max_steps):
        slope_w, slope_b = gradient(X, y, w, b, decay)
        if size(np.append(slope_w, slope_b)) < tolerance:
            return w, b, steps
        w, b = w - rate * slope_w, b - rate * slope_b
    return w, b, max_steps


def descend_plainly(
    X: Array, y: Array, weight_decay: float, rate: float, tolerance: float, max_steps: int
) -> tuple[Array, float, int]:
    return descend(X, y, weight_decay, rate, tolerance, max_steps)


def one_step_late(X: Array, y: Array, decay: float, rate: float, *limits: Any) -> Any:
    return descend(X, y, decay, rate, 0, descend(X, y, decay, rate, *limits)[2] + 1)


def limited(extra: int, X: Array, y: Array, decay: float, rate: float, *limits: Any) -> Any:
    return descend(X, y, decay, rate, limits[0], limits[1] + extra)


def warns(answer: Function, *case: Any) -> str:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        answer(*case)
    return "a warning" if caught else "no warning"


def standardise(X: Array, std: Any = None) -> tuple[Array, Array, Array]:
    if std is None:
        std = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    return (X - X.mean(axis=0)) / std, X.mean(axis=0), std


def converged(X: Array, y: Array, decay: float) -> tuple[Array, float]:
    return descend(X, y, decay, 1, 1e-6, 10_000)[:2]


def in_raw_units(w: Array, b: float, X: Array) -> tuple[Array, float]:
    _, mean, std = standardise(X)
    return w / std, b - np.sum(w / std * mean)


def fit(X: Array, y: Array, decay: float, raw: bool = True) -> tuple[Array, float]:
    w, b = converged(standardise(X)[0], y, decay)
    return in_raw_units(w, b, X) if raw else (w, b)


def table(X: Array, y: Array, X_new: Array) -> Array:
    w, b = fit(X, y, 0)
    return sigmoid(np.outer(X_new @ w + b, [-1, 1]))


def fitted(classifier: Any, X: Array, y: Array, decay: float) -> Any:
    model = classifier(decay)  # By position, so the answer may call it what it likes.
    model.fit(X, y)
    return model


def weights_after_fit(classifier: Any, X: Array, y: Array, decay: float) -> Any:
    model = fitted(classifier, X, y, decay)
    return model.w, model.b


def what_fit_returns(classifier: Any, X: Array, y: Array) -> str:
    model = classifier(0.1)
    return "the model itself" if model.fit(X, y) is model else "something else"


def reply_to_labels(classifier: Any, X: Array, y: Array) -> str:
    try:
        fitted(classifier, X, y, 0.1)
    except ValueError:
        return "a ValueError"
    return "no error"


def nearly(got: Array, expected: Array) -> Array:
    """Any descent that has converged will do, whatever its rate."""
    return np.isclose(got, expected, rtol=2e-3, atol=2e-4)


PROBABILITIES = Exercise(
    lambda X, w, b: sigmoid(X @ w + b),
    cases=[(X, w, b) for X, _, w, b in FITS],
    mistakes={
        "these are the scores. Turn them into probabilities.": lambda X, w, b: X @ w + b,
        f"{FLIPPED_SIGN} A high score should give a high probability.": (
            lambda X, w, b: sigmoid(-(X @ w + b))
        ),
        "the sign of the score was dropped. Negative scores need the other form.": (
            lambda X, w, b: sigmoid(np.abs(X @ w + b))
        ),
        "the bias is missing from the score.": lambda X, w, b: sigmoid(X @ w),
        "these are the logs of the probabilities.": lambda X, w, b: np.log(sigmoid(X @ w + b)),
    },
)
LOSS = Exercise(
    loss,
    cases=[(*case, 0.0) for case in FITS],
    mistakes={
        SUM_FOR_MEAN: lambda X, y, w, b, decay: loss(X, y, w, b, decay) * len(y),
        "the classes have traded places. A high score is cheap for label 1.": (
            lambda X, y, w, b, decay: loss(X, 1 - y, w, b, decay)
        ),
        COLUMN_AGAINST_ROW: (
            lambda X, y, w, b, decay: cross_entropy(*np.broadcast_arrays(y, (X @ w + b)[:, None]))
        ),
        "every label was treated as 1.": lambda X, y, w, b, decay: loss(X, 1 + 0 * y, w, b, decay),
        "a probability was used where the formula needs the score.": (
            lambda X, y, w, b, decay: cross_entropy(y, sigmoid(X @ w + b))
        ),
        "the margin is y times the score, which is 0 for label 0. It should be minus the score.": (
            lambda X, y, w, b, decay: np.logaddexp(0, -y * (X @ w + b)).mean()
        ),
    },
)
PENALISED = [(*case, decay) for case, decay in zip(FITS, (0.2, 1.0, 3.0, 0.7), strict=True)]
SLOPES = "the slopes for w", "the slope for b"
DESCENT = partial(Exercise, descend_plainly, parts=("w", "b", "steps"))
WEIGHTS = partial(
    Exercise,
    lambda X, y, weight_decay: fit(X, y, weight_decay),
    agrees=nearly,
    parts=("w", "b"),
    use=weights_after_fit,
    takes="class",
)
STOPS_EARLY: dict[str, Function] = {
    "it stops too soon, as a steep negative slope counts as small. Compare the slopes' sizes.": (
        partial(descend, size=np.max)
    ),
    "the slope for b is not tested.": partial(descend, size=lambda slopes: steepest(slopes[:-1])),
    "one level slope is enough to stop it. They must all be level.": (
        partial(descend, size=lambda slopes: np.abs(slopes).min())
    ),
}
OFF_CENTRE = [[-2.0], [-1.0], [0.0], [1.0], [2.0], [3.0]], SIX[1]
NEARLY_SEPARABLE = [[-8.0], [-4.0], [0.9], [1.0], [5.0], [9.0]], SIX[1]
RAW = [[1000.0, 3.0], [2000.0, 1.0], [3000.0, 4.0], [4000.0, 4.0], [5000.0, 2.0], [6000.0, 3.0]]
NEW = [(RAW, SIX[1], [[2500.0, 3.0], [7000.0, 1.0], [3600.0, 3.2]]), (RAW, SIX[1], [[500.0, 2.0]])]


def draw_overlapping(case: RandomCase) -> Case:
    """Four rows have both labels, so that there is a best fit even with no penalty."""
    X = case.between(0, 50, case.m + 6, 2)
    y = case.whole(0, 2, case.m + 6)
    return X + X[:4], y + [1 - label for label in y[:4]]


EXERCISES = {
    "logistic_probabilities": Milestone(
        "probabilities",
        {
            "ordinary scores": replace(
                PROBABILITIES,
                draw=lambda case: (case.real(case.m, case.n), case.real(case.n), case.real()),
            ),
            "extreme scores": replace(
                PROBABILITIES,
                cases=[([[z]], [10.0], 0.0) for z in (-1.5, -4.0, -20.0, -100.0, 100.0)],
                symptoms={CLIPPED: floored},
                agrees=same_probability,
                quiet=True,
            ),
        },
    ),
    "logistic_loss": Milestone(
        "loss",
        {
            "with no penalty": LOSS,
            "with a penalty": Exercise(
                loss,
                cases=PENALISED,
                draw=lambda case: (*case.fit(), case.chance()),
                mistakes={
                    "the penalty has lost its half.": with_decay_scaled(loss, 2),
                    "the penalty is missing.": with_decay_scaled(loss, 0),
                    "the penalty is subtracted. Add it.": with_decay_scaled(loss, -1),
                    "the bias was penalised too.": lambda *c: loss(*c) + c[4] * c[3] ** 2 / 2,
                    "the penalty was divided by the number of points. Add it after the mean.": (
                        lambda X, y, w, b, decay: loss(X, y, w, b, decay / len(y))
                    ),
                    "the weights were added and then squared. Square each one first.": (
                        lambda X, y, w, b, decay: loss(X, y, w, b, 0) + decay * w.sum() ** 2 / 2
                    ),
                },
            ),
            "extreme scores": Exercise(
                loss,
                cases=[([[z]], [y], [10.0], 0.0, 0.0) for z, y in EXTREMES],
                symptoms=lesson03.SCORES_SYMPTOMS,
                quiet=True,
            ),
        },
    ),
    "logistic_gradient": Milestone(
        "gradient",
        {
            "with no penalty": Exercise(
                gradient,
                cases=LOSS.cases,
                mistakes={
                    cause: lambda *case, fault=fault: fault(*case[:4])
                    for cause, fault in lesson04.GRADIENT_MISTAKES.items()
                },
                parts=SLOPES,
            ),
            "with a penalty": Exercise(
                gradient,
                cases=PENALISED,
                draw=lambda case: (*case.fit(), case.chance()),
                mistakes={
                    "the penalty's slope is missing.": with_decay_scaled(gradient, 0),
                    "the half is still there. The 2 from the square cancels it.": (
                        with_decay_scaled(gradient, 0.5)
                    ),
                    "the penalty's slope is doubled. The 2 from the square cancels the half.": (
                        with_decay_scaled(gradient, 2)
                    ),
                    "the penalty's slope was divided by the number of points.": (
                        lambda X, y, w, b, decay: gradient(X, y, w, b, decay / len(y))
                    ),
                    "the bias was penalised too.": (
                        lambda *case: (gradient(*case)[0], gradient(*case)[1] + case[4] * case[3])
                    ),
                },
                parts=SLOPES,
            ),
        },
    ),
    "logistic_nudge": Milestone(
        "numerical_gradient",
        {
            "the slopes of any function": Exercise(
                lambda f, w, b: differences(f, w, b),
                cases=[(BOWL, [2.0], 1.0), (BOWL, [1.0, -3.0], 0.0), (CURVED, [0.5, 2, -1], 1.5)],
                draw=lambda case: (CURVED, case.chance(3), case.chance()),
                mistakes={
                    "that is a one-sided difference, which is far less exact. Go both ways.": (
                        lambda f, w, b: differences(f, w, b, back=0)
                    ),
                    "the two points are two steps apart, and not one.": (
                        lambda f, w, b: differences(lambda *at: 2 * f(*at), w, b)
                    ),
                },
                symptoms={
                    "f sees the same numbers twice. up = w makes no copy, and w.copy() does.": (
                        lambda got, expected: not got.any()
                    ),
                    "every weight is moved at once. Move one, and hold the others still.": (
                        lambda got, expected: got.size > 1 and np.allclose(got, expected.sum())
                    ),
                },
                parts=SLOPES,
            ),
            "weights that are whole numbers": Exercise(
                lambda f, w, b: differences(f, w, b),
                cases=[(BOWL, [2], 1)],
                symptoms={
                    "an array of whole numbers cannot hold so small a step. Make a copy with "
                    ".astype(float).": constant(True)
                },
                parts=SLOPES,
            ),
        },
    ),
    "logistic_descend": Milestone(
        "descend",
        {
            "steps up to the limit": DESCENT(
                cases=[
                    (*SIX, 0.0, 0.5, 1e-6, 1),
                    (*LOPSIDED, 0.0, 0.3, 1e-6, 2),
                    (*LOPSIDED, 0.5, 0.8, 1e-6, 5),
                ],
                draw=lambda case: (*case.fit()[:2], *case.chance(2), 1e-12, case.whole(1, 6)),
                mistakes={
                    lesson04.UPHILL: (
                        lambda X, y, decay, rate, *limits: descend(X, y, decay, -rate, *limits)
                    ),
                    "it takes one step more than max_steps.": (partial(limited, 1)),
                    "it takes one step fewer than max_steps.": (partial(limited, -1)),
                    "the count is one short. It is the number of times that w and b moved.": (
                        lambda *case: (*descend(*case)[:2], case[5] - 1)
                    ),
                    **STOPS_EARLY,
                    "the weight decay never reaches the gradient.": (
                        lambda X, y, decay, *rest: descend(X, y, 0, *rest)
                    ),
                },
            ),
            "stopping on level ground": DESCENT(
                cases=[
                    (*SIX, 0.0, 1.0, 0.9, 500),
                    (*SIX, 0.0, 1.0, 0.01, 500),
                    (*LOPSIDED, 0.1, 1.0, 0.02, 500),
                    (*LOPSIDED, 0.01, 0.5, 0.001, 2_000),
                    ([[0.1], [-0.1], [0.2]], [1, 1, 0], 1.0, 0.5, 0.01, 500),
                ],
                draw=lambda case: (*case.fit()[:2], case.between(0.2, 0.5), 0.5, 0.01, 500),
                mistakes={
                    "it steps once more after the ground is level. Test first, and then step.": (
                        one_step_late
                    ),
                    "it never stops early.": (
                        lambda X, y, decay, rate, _, steps: descend(X, y, decay, rate, 0, steps)
                    ),
                    **STOPS_EARLY,
                    "it tests the length of the gradient. The task tests each slope.": (
                        partial(descend, size=np.linalg.norm)
                    ),
                    "the count is one too many. It is the number of times that w and b moved.": (
                        lambda *case: (*descend(*case)[:2], descend(*case)[2] + 1)
                    ),
                },
            ),
            "the warning": Exercise(
                lambda X, y, weight_decay, rate, tolerance, max_steps: (
                    "a warning" if max_steps < 10 else "no warning"
                ),
                cases=[(*SIX, 0.0, 1.0, 1e-6, 3), (*SIX, 0.0, 1.0, 1e-6, 500)],
                mistakes={
                    "it runs out of steps with no warning. Use warnings.warn, and not print.": (
                        constant("no warning")
                    ),
                    "it warns even when it has converged.": constant("a warning"),
                },
                use=warns,
            ),
        },
    ),
    "logistic_standardise": Milestone(
        "standardise",
        {
            "columns that vary": Exercise(
                lambda X: standardise(X),
                cases=[([[1.0], [5.0]],), ([[1.0, 100.0], [2.0, 700.0], [6.0, 400.0]],), (RAW,)],
                draw=lambda case: (case.between(-9, 90, case.m, case.n),),
                mistakes={
                    "that divides by the variance. The standard deviation is its square root.": (
                        lambda X: standardise(X, X.var(axis=0))
                    ),
                    "the variance divides by m - 1. Here it divides by m, as in NumPy's std.": (
                        lambda X: standardise(X, X.std(axis=0, ddof=1))
                    ),
                    "the whole table shares one mean and std. Each column needs its own.": (
                        lambda X: ((X - X.mean()) / X.std(), X.mean(), X.std())
                    ),
                },
                parts=("Z", "mean", "std"),
            ),
            "a constant column": Exercise(
                lambda X: standardise(X),
                cases=[([[1.0, 7.0], [5.0, 7.0]],)],
                symptoms={
                    "a std of 0, and 0 / 0 is NaN.": not_finite,
                    "a constant column's std must come back as 1, to be divided by later.": (
                        lambda got, expected: got.ndim == 1
                    ),
                },
                parts=("Z", "mean", "std"),
            ),
            "a constant that floats cannot hold exactly": Exercise(
                lambda X: standardise(X),
                cases=[([[0.1], [0.1], [0.1]],)],
                symptoms={
                    "rounding has left this column a tiny std, so a test for exactly 0 misses "
                    "it. Compare its largest value with its smallest.": constant(True)
                },
                parts=("Z", "mean", "std"),
            ),
        },
    ),
    "logistic_units": Milestone(
        "raw_units", {"the same scores": lesson04.EXERCISES["original_units"]}
    ),
    "logistic_class": Milestone(
        "LogisticClassifier",
        {
            "w and b after fit": WEIGHTS(
                cases=[(*OFF_CENTRE, 0.0), (*OFF_CENTRE, 0.2)],
                mistakes={
                    "these weights are for standardised features. Store them in raw units.": (
                        partial(fit, raw=False)
                    ),
                    "the weight decay never reaches descend.": lambda X, y, decay: fit(X, y, 0),
                    "descend was given the raw features. It needs the standardised ones.": (
                        lambda X, y, decay: in_raw_units(*converged(X, y, decay), X)
                    ),
                    "the features were never standardised.": converged,
                },
            ),
            "features on different scales": WEIGHTS(
                cases=[(RAW, SIX[1], 0.0), (RAW, SIX[1], 0.2)],
                draw=lambda case: (*draw_overlapping(case), case.between(0.05, 0.5)),
            ),
            "a fit that takes thousands of steps": WEIGHTS(
                cases=[(*NEARLY_SEPARABLE, 0.0003)],
                symptoms={
                    "it stops short. Use the task's rate, tolerance and limit.": constant(True)
                },
            ),
            "what fit returns": Exercise(
                lambda X, y: "the model itself",
                cases=[SIX],
                symptoms={"fit must end with return self.": constant(True)},
                use=what_fit_returns,
            ),
            "predict_proba, with no penalty": Exercise(
                table,
                cases=NEW,
                draw=lambda case: (*draw_overlapping(case), case.between(0, 50, case.n, 2)),
                mistakes={
                    "that is class 1's column alone. Class 0's goes before it.": (
                        lambda *case: table(*case)[:, 1]
                    ),
                    "the columns are the wrong way round. Class 0 comes first.": (
                        lambda *case: table(*case)[:, ::-1]
                    ),
                    "the new rows were standardised, but w and b are already in raw units.": (
                        lambda X, y, X_new: table(X, y, standardise(X_new)[0])
                    ),
                },
                agrees=nearly,
                use=lambda model, X, y, X_new: fitted(model, X, y, 0).predict_proba(X_new),
            ),
            "predict, with no penalty": Exercise(
                lambda X, y, X_new: table(X, y, X_new).argmax(axis=1),
                cases=NEW,
                mistakes={
                    "the classes are the wrong way round.": lambda *c: table(*c).argmin(axis=1),
                    "both columns were compared with the threshold. Use class 1's.": (
                        lambda *case: table(*case) > 0.5
                    ),
                },
                use=lambda model, X, y, X_new: fitted(model, X, y, 0).predict(X_new),
            ),
            "labels other than 0 and 1": Exercise(
                lambda X, y: "a ValueError",
                cases=[(SIX[0], [1, 1, 0, 1, 0, label]) for label in (2, -1, 0.5)],
                symptoms={"fit must test that every label is 0 or 1, and raise.": constant(True)},
                use=reply_to_labels,
            ),
        },
    ),
}
