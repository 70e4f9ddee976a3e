"""Cases that no learner has seen, drawn from the teacher's seed."""

import hashlib
from dataclasses import replace

import numpy as np

from log_odds.checker.random_case import RandomCase
from log_odds.checker.task import Exercise, Milestone
from log_odds.checker.tasks import TASKS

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
    """All that a learner's process is told, so that it cannot give the seed away."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{name}".encode()).digest()[:8])


def with_unseen(name: str, key: int) -> Exercise | Milestone:
    """The task, with new cases after its own. A value worked by hand has none to draw."""
    task = TASKS[name]
    rng = np.random.default_rng(key)

    def extended(exercise: Exercise) -> Exercise:
        # A case that is assessed is a whole test set.
        count = 1 if exercise.assess else FEW_CASES if name in SLOW else CASES
        drawn = [exercise.draw(RandomCase(rng)) for _ in range(count)] if exercise.draw else []
        return replace(exercise, cases=[*exercise.cases, *drawn])

    if isinstance(task, Exercise):
        return extended(task)
    return replace(task, steps={label: extended(step) for label, step in task.steps.items()})
