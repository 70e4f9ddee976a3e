"""Cases that no learner has seen, drawn from the teacher's seed."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.classroom._dice import Dice
from helpers.exercises import _EXERCISES
from helpers.exercises._exercise import Exercise, Made, Milestone
from helpers.exercises._project1 import CURVED
from helpers.exercises._project2 import WORDS, labelled, papers
from helpers.exercises._project3 import RNG, SMALL_MODEL, fond_of, speller

Case = tuple[Any, ...]

CASES = 20  # Guessing a yes or a no passes one time in a million.
FEW_CASES = 3
SLOW = {
    "keras_model",
    "logistic_class",
    "next_letter_one_layer",
    "next_letter_train",
    "next_letter_network",
}


def key_for(seed: str, name: str) -> int:
    """All that a learner's kernel is told, so that it cannot give the seed away."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{name}".encode()).digest()[:8])


def with_unseen(name: str, key: int) -> Exercise | Milestone:
    """The task, with new cases after its own. A value worked by hand has none to draw."""
    task, rng = _EXERCISES[name], np.random.default_rng(key)

    def extended(exercise: Exercise, draw: Callable[[Dice], Case] | None) -> Exercise:
        count = FEW_CASES if name in SLOW else CASES
        drawn = [draw(Dice(rng)) for _ in range(count)] if draw else []
        return replace(exercise, cases=[*exercise.cases, *drawn])

    if isinstance(task, Exercise):
        return extended(task, None if task.is_by_hand else EXERCISES[name])
    draws = MILESTONES[name]
    pieces = {label: extended(piece, draws.get(label)) for label, piece in task.pieces.items()}
    return replace(task, pieces=pieces)


def pieces_of(task: Exercise | Milestone) -> list[Exercise]:
    return [task] if isinstance(task, Exercise) else list(task.pieces.values())


def _fence(d: Dice) -> Case:
    x, W = d.real(2), d.real(d.n, 2)
    scores = d.shuffled([d.real(), *d.between(0.1, 2, d.n - 1)])  # Inside half of the time.
    return x, W, (scores - np.dot(W, x)).tolist()


def _circle(d: Dice) -> Case:
    (c1, c2, scale), radius = d.real(3), d.between(0.5, 3)
    return [-2 * scale * c1, -2 * scale * c2, scale], scale * (c1**2 + c2**2 - radius**2)


def _letter_counts(d: Dice) -> dict[str, int]:
    return dict(zip("aehot", d.whole(1, 900, 5), strict=True))


def _units(d: Dice) -> Case:
    return d.real(d.n), d.real(), d.between(-50, 50, d.n), d.between(0.2, 20, d.n)


def _overlapping(d: Dice) -> Case:
    """Four rows have both labels, so that there is a best fit even with no penalty."""
    X, y = d.between(0, 50, d.m + 6, 2), d.whole(0, 2, d.m + 6)
    return X + X[:4], y + [1 - label for label in y[:4]]


def _papers(d: Dice) -> Case:
    """Counts and authors."""
    numbers = sorted(d.shuffled(range(1, 86))[: d.m])
    authors = [("Hamilton", "Madison")[label] for label in d.labels()]
    counts = {number: d.whole(0, 30, len(WORDS)) for number in numbers}
    return papers(counts), labelled(dict(zip(numbers, authors, strict=True)))


def _rates(d: Dice) -> Case:
    counts, authors = _papers(d)
    return counts, labelled({paper: d.whole(500, 4_000) for paper in authors.make().index}), authors


def _by_word(values: list[Any]) -> Made:
    return labelled(dict(zip(WORDS, values, strict=True)))


def _evidence(d: Dice) -> Case:
    return _by_word(d.whole(1, 30, 3)), _by_word(d.real(3)), d.whole(1, 4)


EXERCISES: dict[str, Callable[[Dice], Case]] = {
    "distance_to_nearest": lambda d: (d.real(d.m, 2), d.real(2), d.real()),
    "boundary_height": lambda d: (d.real(), d.real(2), d.real()),
    "inside_fence": _fence,
    "bias_for_threshold": lambda d: (d.real(), d.chance()),
    "doubt": lambda d: (d.between(-60, 60, d.m),),
    "add_evidence": lambda d: (d.chance(), d.real()),
    "log_likelihood": lambda d: (d.labels(), d.chance(d.m)),
    "grouped_loss": lambda d: (d.whole(1, 9, d.n), d.whole(0, 9, d.n), d.real(d.n)),
    "baseline_loss": lambda d: (d.labels() + d.whole(0, 2, d.whole(1, 20)),),
    "gradient": Dice.fit,
    "one_step": lambda d: (*d.fit(), d.chance()),
    "original_units": _units,
    "penalised_step": lambda d: (*d.fit(), d.chance(), d.between(0.1, 3)),
    "momentum_path": lambda d: (d.real(d.m), d.chance(), d.chance()),
    "logit_accuracy": lambda d: (d.labels(), d.real(d.m, 1)),
    "hinge_gradient": lambda d: (d.real(d.m, d.n), [*map(float, d.labels())], d.real(d.n)),
    "which_language": lambda d: (
        "".join(d.pick(list("aehot"), d.m)),
        _letter_counts(d),
        _letter_counts(d),
    ),
    "letters_to_decide": lambda d: (d.real(2 * d.m), d.between(1, 5)),
    "posterior_from_logs": lambda d: (log := d.between(-3_000, -5), log + d.real()),
    "spam_score": lambda d: (*d.whole(0, 40, 2, d.n), d.whole(0, 4, d.n), d.chance()),
    "unseen_share": lambda d: (d.text(),),
    "log_mixture": lambda d: (log := d.between(-900, -5), log + d.real(), d.chance()),
    "switch_point": lambda d: tuple(d.between(-9, -1, 2, d.m)),
    "odds_ratio_interval": lambda d: (d.real(), d.chance(), d.real()),
    "design_matrix": lambda d: (d.whole(0, d.n, d.m), d.n),
    "penalised_newton": lambda d: (
        [[1.0, *row] for row in d.real(d.m, d.n)],
        d.labels(),
        d.between(-0.5, 0.5, d.n + 1),
        d.between(0.3, 3),
    ),
    "auc": lambda d: (d.labels(), [tenths / 10 for tenths in d.whole(1, 10, d.m)]),
    "churn_probability": lambda d: (
        sorted(["churn", d.pick(["active", "stay"])]),
        [[p, 1 - p] for p in d.chance(d.m)],
    ),
    "new_base_rate": lambda d: tuple(d.chance(3)),
    "softmax_loss": lambda d: (d.whole(0, d.n, d.m), d.between(-6, 6, d.m, d.n)),
    "one_column_classes": lambda d: (d.real(d.m, 1),),
    "circle": _circle,
    "overconfidence": lambda d: (d.labels(), d.real(d.m)),
    "recalibrate": lambda d: (d.between(-20, 20, d.m), d.chance(), d.real()),
    "bernoulli_line": lambda d: (d.chance(d.n), d.chance(d.n), d.chance()),
    "shared_share": lambda d: (d.whole(1, 12, d.m), d.whole(1, 12, d.n + 3)),
    "prepare_column": lambda d: (d.gappy(), d.gappy()),
    "expected_catch": lambda d: (d.chance(d.m), d.whole(0, d.m + 2)),
    "bag_of_words": lambda d: (Made(d.text().split), Made(sorted({*d.text().split()}).copy)),
    "with_pairs": lambda d: (Made(d.text().split),),
    "safe_threshold": lambda d: (d.labels(), d.chance(d.m), d.whole(0, 2)),
    # Set only in the first release.
    "swap_classes": lambda d: (d.real(d.n), d.real()),
    "sigmoid": lambda d: (d.between(-12, 12, d.m),),
    "cross_entropy": lambda d: (d.labels(), d.real(d.m)),
    "mean_residual": lambda d: (d.labels(), d.chance(d.m, 1)),
    "checkerboard": lambda d: (d.real(d.m, 2),),
    "fill_missing": lambda d: (d.gappy(), d.gappy()),
}

# For the pieces that test the calculation. The others test an edge, and keep their own cases.
MILESTONES: dict[str, dict[str, Callable[[Dice], Case]]] = {
    "keras_model": {"its loss": lambda d: (d.real(d.m, 3), d.labels(), d.chance(3), d.real())},
    "logistic_probabilities": {
        "ordinary scores": lambda d: (d.real(d.m, d.n), d.real(d.n), d.real())
    },
    "logistic_loss": {"with a penalty": lambda d: (*d.fit(), d.chance())},
    "logistic_gradient": {"with a penalty": lambda d: (*d.fit(), d.chance())},
    "logistic_nudge": {"the slopes of any function": lambda d: (CURVED, d.chance(3), d.chance())},
    "logistic_descend": {
        "steps up to the limit": lambda d: (*d.fit()[:2], *d.chance(2), 1e-12, d.whole(1, 6)),
        "stopping on level ground": lambda d: (*d.fit()[:2], d.between(0.2, 0.5), 0.5, 0.01, 500),
    },
    "logistic_standardise": {"columns that vary": lambda d: (d.between(-9, 90, d.m, d.n),)},
    "logistic_units": {"the same scores": _units},
    "logistic_class": {
        "features on different scales": lambda d: (*_overlapping(d), d.between(0.05, 0.5)),
        "predict_proba, with pull=0": lambda d: (*_overlapping(d), d.between(0, 50, d.n, 2)),
    },
    "federalist_rates": {"a row for each author": _rates},
    "federalist_probabilities": {"smoothed shares": lambda d: (_papers(d)[0], d.chance())},
    "federalist_weights": {"a weight for each word": lambda d: (*_papers(d), d.chance())},
    "federalist_log_odds": {
        "with another prior": lambda d: (_papers(d)[0], _by_word(d.real(3)), d.chance())
    },
    "federalist_leave_one_out": {
        "each paper scored by the others": lambda d: (*_papers(d), d.chance())
    },
    "federalist_verdict": {"three verdicts": lambda d: (d.between(-9, 9), d.whole(2, 200))},
    "federalist_evidence": {
        "which words, and their evidence": _evidence,
        "the order of the words": _evidence,
    },
    "federalist_without_each_word": {
        "a new model for each word": lambda d: (
            _by_word(d.whole(1, 30, 3)),
            *_papers(d),
            d.chance(),
        )
    },
    "next_letter_examples": {
        "contexts and labels": lambda d: (Made([d.word(), d.word()].copy), d.whole(1, 5))
    },
    "next_letter_pairs": {
        "a longer context": lambda d: (
            d.whole(0, d.n, d.m, 2),
            d.whole(0, d.n, d.m),
            d.n,
            d.chance(),
        )
    },
    "next_letter_bits": {"ordinary scores": lambda d: (d.real(d.m, d.n), d.whole(0, d.n, d.m))},
    "next_letter_temperature": {"ordinary scores": lambda d: (d.real(d.m), d.between(0.2, 3))},
    "next_letter_invent": {"spelling one word": lambda d: (speller(d.word(), d.n), d.n, 1.0, RNG)},
    "next_letter_one_layer": {
        "its scores for each one-hot row, once given known weights": lambda d: (d.m + 1,)
    },
    "next_letter_train": {
        "the losses, when a rate of 0 holds the model still": lambda d: (
            SMALL_MODEL,
            d.real(d.m, 3),
            d.whole(0, 3, d.m),
            d.whole(1, 4),
            0.0,
        )
    },
    "next_letter_network": {
        "its scores, once given known weights": lambda d: (d.m, *d.whole(2, 6, 3))
    },
    "next_letter_evidence": {
        "a log ratio for each symbol": lambda d: (
            word := d.word(),
            fond_of(word[0], d.real()),
            fond_of(word[-1], d.real()),
            d.whole(1, 4),
        )
    },
}
