"""A right answer to each exercise, written differently from its solution and its check."""

import math

import numpy as np
from scipy import special, stats
from scipy.spatial import distance
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def dot(a, b):
    return sum(left * right for left, right in zip(a, b, strict=True))


def penalised_step(X, y, w, b, rate, decay):
    errors = [special.expit(dot(row, w) + b) - label for row, label in zip(X, y, strict=True)]
    new_w = [
        old * (1 - rate * decay) - rate * dot(errors, X[:, j]) / len(y) for j, old in enumerate(w)
    ]
    return [new_w, b - rate * sum(errors) / len(y)]


def momentum_path(slopes, rate, momentum):
    return -rate * sum(np.polyval(slopes[: end + 1], momentum) for end in range(len(slopes)))


def hinge_gradient(X, y, w):
    def loss(w):
        return np.maximum(0, 1 - (2 * y - 1) * (X @ w)).mean()

    return [(loss(w + h) - loss(w - h)) / 2e-6 for h in 1e-6 * np.eye(len(w))]


def letters_to_decide(evidence, bound):
    return next((n for n in range(len(evidence) + 1) if abs(sum(evidence[:n])) >= bound), 0)


def spam_score(spam, ham, message, prior):
    if_spam, if_ham = (
        stats.multinomial.logpmf(message, sum(message), (seen + 1) / sum(seen + 1))
        for seen in (spam, ham)
    )
    return if_spam - if_ham + special.logit(prior)


def penalised_newton(A, y, theta, l2):
    p = special.expit(A @ theta)
    charge = np.diag([0] + [l2] * (len(theta) - 1))
    hessian = sum(q * (1 - q) * np.outer(row, row) for q, row in zip(p, A, strict=True))
    return theta + np.linalg.inv(hessian + charge) @ ((y - p) @ A - charge @ theta)


def bernoulli_line(if_1, if_0, prior):
    def score(x):
        evidence = stats.bernoulli.logpmf(x, if_1) - stats.bernoulli.logpmf(x, if_0)
        return evidence.sum() + special.logit(prior)

    b = score(np.zeros(len(if_1)))
    return [score(x) - b for x in np.eye(len(if_1))], b


def which_language(letters, english, italian):
    score = sum(
        sign * math.log(counts[letter] / sum(counts.values()))
        for letter in letters
        for sign, counts in [(1, english), (-1, italian)]
    )
    return [score, ["Italian", "English"][score > 0]]


def circle(w, b):
    centre = [-weight / (2 * w[2]) for weight in w[:2]]
    return centre, math.sqrt(dot(centre, centre) - b / w[2])


def prepare_column(train, new):
    steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return steps.fit(train[:, None]).transform(new[:, None])[:, 0]


def gradient(X, y, w, b):
    new_w, new_b = penalised_step(X, y, w, b, rate=1, decay=0)
    return w - new_w, b - new_b


def average_change(z, w, change):
    return special.expit(z + change * w).mean() - special.expit(z).mean()


def distance_odds_ratio(w_distance, w_product, arsenic, change):
    return (math.exp(w_distance) * math.exp(w_product) ** arsenic) ** change


def adjusted_odds_ratio(cured, treated, clinic):
    X = np.column_stack([treated, *(clinic == one for one in np.unique(clinic))])
    model = LogisticRegression(C=np.inf, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    return math.exp(model.fit(X, cured).coef_[0, 0])


def opportunity_threshold(score, y, people, target):
    _, tpr, cuts = metrics.roc_curve(y, score, sample_weight=people, drop_intermediate=False)
    return cuts[tpr >= target][0]


def posterior_with_gaps(x, means, sds, priors):
    seen = ~np.isnan(x)
    joint = priors * stats.norm.pdf(x[seen], means[:, seen], sds[:, seen]).prod(axis=1)
    return joint / joint.sum()


def pooled_covariance(X, y):
    return sum(np.mean(y == k) * np.cov(X[y == k], rowvar=False, ddof=0) for k in (0, 1))


def lda_line(mean_0, mean_1, covariance, prior):
    def score(x):
        one, zero = (stats.multivariate_normal.logpdf(x, m, covariance) for m in (mean_1, mean_0))
        return one - zero + special.logit(prior)

    b = score(np.zeros(len(mean_0)))
    return score(np.eye(len(mean_0))) - b, b


RIGHT_ANSWERS = {
    "bag_of_words": lambda words, vocabulary: [sum(w == v for w in words) for v in vocabulary],
    "message_by_hand": 0.67,
    "with_pairs": lambda words: [*words, *map(" ".join, zip(words, words[1:], strict=False))],
    "safe_threshold": lambda y, p, allowed: min(t for t in p if sum(p[y == 0] > t) <= allowed),
    "bias_for_threshold": lambda b, threshold: b + math.log(1 / threshold - 1),
    "doubt": lambda z: [1 / (1 + math.exp(abs(score))) for score in z],
    "grouped_loss": lambda ones, zeros, z: (
        -(ones @ special.log_expit(z) + zeros @ special.log_expit(-z)) / sum(ones + zeros)
    ),
    "gradient": gradient,
    "which_language": which_language,
    "circle": circle,
    "prepare_column": prepare_column,
    "warm_up": -1.0,
    "side_by_hand": np.int64(-4),
    "distance_to_nearest": lambda X, w, b: min(abs(dot(x, w) + b) for x in X) / math.hypot(*w),
    "boundary_height": lambda x1, w, b: -b / w[1] - w[0] / w[1] * x1,
    "inside_fence": lambda x, W, b: min(W @ x + b) > 0,
    "log_odds_by_hand": 2.94,
    "add_evidence": lambda p, evidence: p / (p + (1 - p) * math.exp(-evidence)),
    "likelihood_by_hand": 0.29,
    "log_likelihood": lambda y, p: stats.bernoulli.logpmf(y, p).sum(),
    "baseline_loss": lambda y: stats.entropy(np.bincount(y)),
    "step_by_hand": (1 / 10, -1 / 20),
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
    "newton_by_hand": 1.0,
    "odds_ratio_interval": lambda w, error, change: (
        math.exp(w * change - 2 * error * abs(change)),
        math.exp(w * change + 2 * error * abs(change)),
    ),
    "design_matrix": lambda groups, count: [[1, *np.eye(count)[group, 1:]] for group in groups],
    "penalised_newton": penalised_newton,
    "precision_by_hand": 0.15,
    "auc": metrics.roc_auc_score,
    "churn_probability": lambda classes, table: table @ (classes == "churn"),
    "new_base_rate": lambda p, old, new: (
        p * new / old / (p * new / old + (1 - p) * (1 - new) / (1 - old))
    ),
    "softmax_by_hand": special.softmax(np.log([1, 2, 5])),
    "softmax_loss": lambda y, Z: np.mean(
        [np.logaddexp.reduce(row - row[k]) for k, row in zip(y, Z, strict=True)]
    ),
    "one_column_classes": lambda Z: np.c_[0 * Z, Z].argmax(axis=1),
    "triple_count_by_hand": 0.96,
    "overconfidence": lambda y, z: np.mean(
        np.maximum(special.expit(z), special.expit(-z)) - ((z > 0) == y)
    ),
    "recalibrate": lambda z, slope, shift: stats.logistic.cdf(z, -shift / slope, 1 / slope),
    "bernoulli_line": bernoulli_line,
    "odds_per_unit_by_hand": 1.22,
    "shared_share": lambda train, test: sum(name in set(train) for name in test) / len(test),
    "expected_catch": lambda p, calls: sum(sorted(p, reverse=True)[:calls]),
    "interpolate_by_hand": 0.2,
    "log_mixture": lambda a, b, coverage: special.logsumexp([a, b], b=[coverage, 1 - coverage]),
    "switch_point": lambda first, second: np.argmin(np.append(0, np.cumsum(second - first))),
    "average_change": average_change,
    "distance_odds_ratio": distance_odds_ratio,
    "adjusted_odds_ratio": adjusted_odds_ratio,
    "group_fpr": lambda score, y, people, threshold: np.average(
        score >= threshold, weights=people * (1 - y)
    ),
    "calibrated_precision_by_hand": 0.76,
    "implied_fpr": lambda r, p, fnr: (r * (1 - fnr) / p - r * (1 - fnr)) / (1 - r),
    "opportunity_threshold": opportunity_threshold,
    "posterior_with_gaps": posterior_with_gaps,
    "pooled_covariance": pooled_covariance,
    "lda_line": lda_line,
    "cosine_by_hand": 0.73,
    "mean_pool": lambda token_vectors, mask: [
        text[real == 1].mean(axis=0) for text, real in zip(token_vectors, mask, strict=True)
    ],
    "most_similar": lambda query, vectors, k: sorted(
        range(len(vectors)), key=lambda row: distance.cosine(query, vectors[row])
    )[:k],
    "margins": lambda P: [max(row) - sorted(row)[-2] for row in P],
}
