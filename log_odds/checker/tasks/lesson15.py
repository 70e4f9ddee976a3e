"""Exercises of lesson 15."""

import numpy as np

from log_odds.checker.maths import logit, sigmoid, softmax
from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import FLIPPED_SIGN, Array, Exercise, by_hand, not_finite

MEANS = [[1.0, 4.0], [3.0, 2.0], [2.0, 6.0]]
SDS = [[1.0, 2.0], [0.5, 1.5], [2.0, 0.8]]


def log_bells(x: Array, means: Array, sds: Array) -> Array:
    return -0.5 * ((x - means) / sds) ** 2 - np.log(sds * np.sqrt(2 * np.pi))


def evidence(x: Array, means: Array, sds: Array) -> Array:
    return np.nansum(log_bells(x, means, sds), axis=1)


def posterior(x: Array, means: Array, sds: Array, priors: Array) -> Array:
    return softmax(np.log(priors) + evidence(x, means, sds))


def draw_gaps(case: RandomCase) -> Case:
    x = case.shuffled([*case.real(case.n), np.nan])
    sizes = np.array(case.chance(3))
    return (
        x,
        case.real(3, case.n + 1),
        case.between(0.8, 2, 3, case.n + 1),
        (sizes / sizes.sum()).tolist(),
    )


def each_class(X: Array, y: Array) -> Array:
    return np.array([np.cov(X[y == k].T, bias=True) for k in (0, 1)])


def pooled(X: Array, y: Array) -> Array:
    return np.average(each_class(X, y), axis=0, weights=np.bincount(y))


def from_the_overall_mean(X: Array, y: Array) -> Array:
    d = X - X.mean(axis=0)
    return d.T @ d / len(X)


def lda_line(mean_0: Array, mean_1: Array, covariance: Array, prior: float) -> tuple[Array, float]:
    return through_the_middle(np.linalg.solve(covariance, mean_1 - mean_0), mean_0, mean_1, prior)


def through_the_middle(w: Array, mean_0: Array, mean_1: Array, prior: float) -> tuple[Array, float]:
    return w, logit(prior) - w @ (mean_0 + mean_1) / 2


def draw_bells(case: RandomCase) -> Case:
    root = np.array(case.real(case.n, case.n))
    return (
        case.real(case.n),
        case.real(case.n),
        (root @ root.T + np.eye(case.n)).tolist(),
        case.chance(),
    )


EXERCISES = {
    "bell_score_by_hand": by_hand(
        1.6,
        {
            f"{FLIPPED_SIGN} The point is nearer to class 1, so its log-odds are positive.": -1.6,
            "the half is missing. A log density falls by half the squared distance.": 3.2,
            "the divisor is the standard deviation. It should be its square, the variance.": 8,
            "the distances were not divided by the standard deviation.": 40,
            "the distances were not squared.": 0.8,
            "that is the probability. Give its log-odds.": sigmoid(1.6),
            "those are the odds. Take their log.": np.exp(1.6),
            "that is the weight times x. The bias is missing.": 19.6,
        },
    ),
    "posterior_with_gaps": Exercise(
        posterior,
        cases=[
            ([2.0, 3.0], MEANS[:2], SDS[:2], [0.5, 0.5]),
            ([2.0, np.nan], MEANS[:2], SDS[:2], [0.5, 0.5]),
            ([np.nan, 4.5], MEANS, SDS, [0.2, 0.5, 0.3]),
            ([np.nan, np.nan], MEANS, SDS, [0.6, 0.3, 0.1]),
        ],
        draw=draw_gaps,
        mistakes={
            "a gap was read as a measurement of 0. Leave its term out of the sum.": (
                lambda x, *model: posterior(np.nan_to_num(x), *model)
            ),
            "a gap was filled with an average, which then counts as evidence. Leave it out.": (
                lambda x, means, *rest: posterior(
                    np.where(np.isnan(x), means.mean(axis=0), x), means, *rest
                )
            ),
            "a gap was filled with each class's own mean, which favours the narrowest bell.": (
                lambda x, means, *rest: posterior(np.where(np.isnan(x), means, x), means, *rest)
            ),
            "missing priors. Each class's score starts from the log of its prior.": (
                lambda x, means, sds, _: softmax(evidence(x, means, sds))
            ),
            "the priors were added as they are. A score needs their logs.": (
                lambda x, means, sds, priors: softmax(priors + evidence(x, means, sds))
            ),
            "those are the scores. The softmax turns them into probabilities.": (
                lambda x, means, sds, priors: np.log(priors) + evidence(x, means, sds)
            ),
            "those are prior times density. Divide them by their sum.": (
                lambda x, means, sds, priors: priors * np.exp(evidence(x, means, sds))
            ),
        },
        symptoms={"one NaN spoils a whole sum. Leave the gaps out of it.": not_finite},
    ),
    "pooled_covariance": Exercise(
        pooled,
        cases=[
            ([[0.0, 0.0], [2.0, 2.0], [10.0, 2.0], [11.0, 1.0], [12.0, 0.0]], [0, 0, 1, 1, 1]),
            ([[5.0, 1.0], [0.0, 0.0], [9.0, 2.0], [2.0, 4.0], [7.0, 6.0]], [1, 0, 1, 0, 1]),
        ],
        draw=lambda case: (case.real(case.m, case.n), case.labels()),
        starter=from_the_overall_mean,
        bug="the rows are measured from the overall mean, so the gap between the classes counts.",
        mistakes={
            "the classes count equally. The one with more rows should count for more.": (
                lambda X, y: each_class(X, y).mean(axis=0)
            ),
            "the classes' covariances were added. Take their average, weighted by size.": (
                lambda X, y: each_class(X, y).sum(axis=0)
            ),
            "the divisor is m - 1, which is np.cov's default. Divide by the number of rows.": (
                lambda X, y: pooled(X, y) * len(y) / (len(y) - 1)
            ),
            "the divisor is m - 2, as in many textbooks. Here, divide by the number of rows.": (
                lambda X, y: pooled(X, y) * len(y) / (len(y) - 2)
            ),
            "np.cov divides by one less than a class's size, unless it is given bias=True.": (
                lambda X, y: sum(np.mean(y == k) * np.cov(X[y == k].T) for k in (0, 1))
            ),
            "two things: weight each class by its size, and give np.cov bias=True.": (
                lambda X, y: (np.cov(X[y == 0].T) + np.cov(X[y == 1].T)) / 2
            ),
            "the products were summed, and not divided by the number of rows.": (
                lambda X, y: pooled(X, y) * len(y)
            ),
        },
    ),
    "lda_line": Exercise(
        lda_line,
        cases=[
            ([0.0, 0.0], [2.0, 1.0], [[4.0, 0.0], [0.0, 1.0]], 0.5),
            ([1.0, 2.0], [3.0, 2.0], [[2.0, 1.0], [1.0, 3.0]], 0.5),
            ([-1.0, 4.0], [2.0, 3.0], [[1.0, -0.5], [-0.5, 2.0]], 0.2),
        ],
        draw=draw_bells,
        parts=("w", "b"),
        mistakes={
            f"{FLIPPED_SIGN} The weights point from class 0's mean towards class 1's.": (
                lambda m0, m1, V, prior: lda_line(m1, m0, V, prior)
            ),
            "the gap was multiplied by the covariance. It needs the inverse.": (
                lambda m0, m1, V, prior: through_the_middle(V @ (m1 - m0), m0, m1, prior)
            ),
            "only the variances were used, so the correlation is ignored.": (
                lambda m0, m1, V, prior: through_the_middle((m1 - m0) / np.diag(V), m0, m1, prior)
            ),
            "a missing prior. Its log-odds go in the bias.": (
                lambda m0, m1, V, _: lda_line(m0, m1, V, 0.5)
            ),
            "the prior enters as its log-odds, not as log(prior).": (
                lambda m0, m1, V, prior: lda_line(m0, m1, V, prior / (1 + prior))
            ),
            "the bias is the prior alone. It must also cancel w·x halfway between the means.": (
                lambda m0, m1, V, prior: (lda_line(m0, m1, V, prior)[0], logit(prior))
            ),
            "the half is missing. The midpoint is the sum of the means, divided by 2.": (
                lambda m0, m1, V, prior: lda_line(2 * m0, 2 * m1, 2 * V, prior)
            ),
            "w·x at the midpoint was added to the bias. It must be taken away.": (
                lambda m0, m1, V, prior: lda_line(-m1, -m0, V, prior)
            ),
        },
    ),
}
