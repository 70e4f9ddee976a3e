"""A right answer to each exercise, written differently from its solution and its check."""

import math

import numpy as np
from scipy import special, stats


def dot(a, b):
    return sum(left * right for left, right in zip(a, b, strict=True))


def penalised_step(X, y, w, b, rate, pull):
    errors = [special.expit(dot(row, w) + b) - label for row, label in zip(X, y, strict=True)]
    new_w = [
        old * (1 - rate * pull) - rate * dot(errors, X[:, j]) / len(y) for j, old in enumerate(w)
    ]
    return [new_w, b - rate * sum(errors) / len(y)]


def momentum_path(slopes, rate, keep):
    return -rate * sum(np.polyval(slopes[: end + 1], keep) for end in range(len(slopes)))


def hinge_gradient(X, y, w):
    def loss(w):
        return np.maximum(0, 1 - (2 * y - 1) * (X @ w)).mean()

    return [(loss(w + nudge) - loss(w - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(w))]


def letters_to_decide(evidence, bound):
    return next((n for n in range(len(evidence) + 1) if abs(sum(evidence[:n])) >= bound), 0)


def spam_score(spam, ham, message, prior):
    if_spam, if_ham = (
        stats.multinomial.logpmf(message, sum(message), (seen + 1) / sum(seen + 1))
        for seen in (spam, ham)
    )
    return if_spam - if_ham + special.logit(prior)


RIGHT_ANSWERS = {
    "warm_up": -1.0,
    "side_by_hand": np.int64(-4),
    "distance_to_nearest": lambda X, w, b: min(abs(dot(x, w) + b) for x in X) / math.hypot(*w),
    "boundary_height": lambda x1, w, b: -b / w[1] - w[0] / w[1] * x1,
    "inside_fence": lambda x, W, b: min(W @ x + b) > 0,
    "log_odds_by_hand": 2.94,
    "swap_classes": lambda w, b: [[0 - weight for weight in w], 0 - b],
    "sigmoid": lambda z: [(1 + math.tanh(score / 2)) / 2 for score in z],
    "add_evidence": lambda p, evidence: p / (p + (1 - p) * math.exp(-evidence)),
    "likelihood_by_hand": 0.29,
    "log_likelihood": lambda y, p: stats.bernoulli.logpmf(y, p).sum(),
    "cross_entropy": lambda y, z: np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-abs(z)))),
    "baseline_loss": lambda y: stats.entropy(np.bincount(y)),
    "step_by_hand": (1 / 10, -1 / 20),
    "mean_residual": lambda y, p: np.abs(p - y[:, None]).mean(),
    "one_step": lambda X, y, w, b, rate: penalised_step(X, y, w, b, rate, 0),
    "original_units": lambda w, b, mean, spread: (w / spread, b + dot(w, -mean / spread)),
    "penalised_step": penalised_step,
    "updates_by_hand": 5.0 * math.ceil(1000 / 32),
    "momentum_path": momentum_path,
    "logit_accuracy": lambda y, logits: np.mean(special.expit(logits[:, 0]).round() == y),
    "hinge_gradient": hinge_gradient,
    "posterior_by_hand": 0.6 / (0.6 + 0.9),
    "letters_to_decide": letters_to_decide,
    "posterior_from_logs": lambda log_1, log_0: special.softmax([log_1, log_0])[0],
    "spam_score": spam_score,
    "unseen_share": lambda text: np.mean([text.split().count(word) == 1 for word in text.split()]),
    "interpolate_by_hand": 0.2,
    "log_mixture": lambda a, b, coverage: special.logsumexp([a, b], b=[coverage, 1 - coverage]),
    "switch_point": lambda first, second: np.argmin(np.append(0, np.cumsum(second - first))),
}
