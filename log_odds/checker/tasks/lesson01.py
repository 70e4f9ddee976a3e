"""Exercises of lesson 01."""

import numpy as np

from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import FLIPPED_SIGN, SWAPPED_WEIGHTS, Exercise, by_hand

TRIANGLE = [[1.0, 0.0], [0.0, 1.0], [-1.0, -2.0]], [0.0, 0.0, 6.0]
STRIP = [[0.0, 1.0], [0.0, -1.0]], [-1.0, 3.0]


def draw_fence(case: RandomCase) -> Case:
    x, W = case.real(2), case.real(case.n, 2)
    scores = case.shuffled(
        [case.real(), *case.between(0.1, 2, case.n - 1)]
    )  # Inside half of the time.
    return x, W, (scores - np.dot(W, x)).tolist()


EXERCISES = {
    "side_by_hand": by_hand(
        -4,
        {
            f"{FLIPPED_SIGN} Keep y on the left, so that C starts with +y.": 4,
            "the coordinates are swapped. In (3, 1), x is 3 and y is 1.": 2,
            "the constant kept its sign. Moving -1 to the left makes it +1.": -6,
            "2x kept its sign. Moving it to the left makes it -2x.": 8,
            "neither term changed sign when it moved to the left.": 6,
            "that is the height of the line at x = 3. C is the point's height minus that.": 5,
            "that is the side. The task asks for the score itself.": -1,
            "that is the earlier line's C. Write the new one.": -0.5,
        },
    ),
    "distance_to_nearest": Exercise(
        lambda X, w, b: np.abs(X @ w + b).min() / np.linalg.norm(w),
        cases=[
            ([[2.0, 1.0]], [3.0, 4.0], -5.0),
            ([[0.0, -2.0]], [3.0, 4.0], -5.0),
            ([[1.0, 5.0], [-4.0, 2.0], [3.0, 0.5]], [2.0, 0.0], -3.0),
            ([[1.0, 5.0], [-4.0, -2.0], [3.0, 0.5], [0.0, 9.0]], [-0.5, 1.5], 0.25),
        ],
        draw=lambda case: (case.real(case.m, 2), case.real(2), case.real()),
        mistakes={
            "a score is not yet a distance. Divide by the length of w.": (
                lambda X, w, b: np.abs(X @ w + b).min()
            ),
            "the sign is still there. A very negative score is far away, not near.": (
                lambda X, w, b: (X @ w + b).min() / np.linalg.norm(w)
            ),
            "the absolute value was taken after the minimum. Take it before.": (
                lambda X, w, b: abs((X @ w + b).min()) / np.linalg.norm(w)
            ),
            "the length of w is missing its square root.": (
                lambda X, w, b: np.abs(X @ w + b).min() / (w @ w)
            ),
            SWAPPED_WEIGHTS: lambda X, w, b: np.abs(X @ w[::-1] + b).min() / np.linalg.norm(w),
            "that is the farthest point.": (
                lambda X, w, b: np.abs(X @ w + b).max() / np.linalg.norm(w)
            ),
            "that is the position of the nearest row. Return its distance.": (
                lambda X, w, b: np.abs(X @ w + b).argmin()
            ),
            "the length of w does not include the bias.": (
                lambda X, w, b: np.abs(X @ w + b).min() / np.sqrt(w @ w + b * b)
            ),
            "the length of w is the square root of its summed squares, not its sum.": (
                lambda X, w, b: np.abs(X @ w + b).min() / np.abs(w).sum()
            ),
        },
    ),
    "boundary_height": Exercise(
        lambda x1, w, b: -(w[0] * x1 + b) / w[1],
        cases=[(4.0, [0.5, 1.0], -3.0), (-2.0, [3.0, -2.0], 1.0), (4.0, [1.0, 5.0], 2.0)],
        draw=lambda case: (case.real(), case.real(2), case.real()),
        starter=lambda x1, w, b: -(w[1] * x1 + b) / w[0],
        bug="the two weights are in each other's places.",
        mistakes={
            FLIPPED_SIGN: lambda x1, w, b: (w[0] * x1 + b) / w[1],
            "the divisor is the wrong weight. To free x₂, divide by the weight of x₂.": (
                lambda x1, w, b: -(w[0] * x1 + b) / w[0]
            ),
            "x₁ is multiplied by the weight of x₂.": lambda x1, w, b: -(w[1] * x1 + b) / w[1],
            "the bias kept its sign when it crossed the equals sign.": (
                lambda x1, w, b: (b - w[0] * x1) / w[1]
            ),
            "only one of the two terms is divided by the weight of x₂.": (
                lambda x1, w, b: -w[0] * x1 / w[1] - b
            ),
        },
    ),
    "inside_fence": Exercise(
        lambda x, W, b: (W @ x + b > 0).all(),
        cases=[
            ([0.0, 2.0], *STRIP),
            ([2.0, 0.0], *STRIP),
            ([4.0, 0.5], *TRIANGLE),
            ([5.0, 5.0], *TRIANGLE),
            ([-1.0, -1.0], *TRIANGLE),
            ([0.0, 1.0], *TRIANGLE),
            ([1.0, 1.0], *TRIANGLE),
            ([9.0, -1.0], *TRIANGLE),
            ([-0.5, 2.0], *TRIANGLE),
            ([0.5, 0.25], *TRIANGLE),
            ([0.0, 0.0], [[1.0, 0.0], [0.0, 1.0]], [1.0, -5.0]),
        ],
        draw=draw_fence,
        mistakes={
            "one positive score is not enough. All of them must be positive.": (
                lambda x, W, b: (W @ x + b > 0).any()
            ),
            "a point on the fence was let in. Inside means a score above 0.": (
                lambda x, W, b: (W @ x + b >= 0).all()
            ),
            "the scores were multiplied, and two negative ones make a positive product.": (
                lambda x, W, b: (W @ x + b).prod() > 0
            ),
            "the sides are the wrong way round. The field is on the positive side.": (
                lambda x, W, b: (W @ x + b < 0).all()
            ),
            "all() came before the comparison, so it only asks whether no score is 0.": (
                lambda x, W, b: (W @ x + b).all()
            ),
            "the scores were added, so a large one hides a negative one.": (
                lambda x, W, b: (W @ x + b).sum() > 0
            ),
            "only the first line is looked at. Is there a return inside a loop?": (
                lambda x, W, b: (W @ x + b)[0] > 0
            ),
            "only the last line decides. Is the result overwritten in a loop?": (
                lambda x, W, b: (W @ x + b)[-1] > 0
            ),
        },
    ),
}
