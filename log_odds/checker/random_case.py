"""Random arguments, as the plain lists and numbers that an exercise's cases are made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np

Case = tuple[Any, ...]


class RandomCase:
    """One case's draws. They share `m` rows and `n` columns, so that their shapes fit together."""

    def __init__(self, rng: "np.random.Generator") -> None:
        self.rng = rng
        self.m = self.whole(4, 10)
        self.n = self.whole(2, 5)

    def between(self, low: float, high: float, *shape: int) -> Any:
        return self.rng.uniform(low, high, shape).tolist()

    def whole(self, low: int, high: int, *shape: int) -> Any:
        """From `low` up to, but not including, `high`."""
        return self.rng.integers(low, high, shape).tolist()

    def real(self, *shape: int) -> Any:
        """Of either sign, and never so near 0 that dividing by it would lose accuracy."""
        return (self.rng.uniform(0.1, 2, shape) * self.rng.choice([-1, 1], shape)).tolist()

    def chance(self, *shape: int) -> Any:
        return self.between(0.03, 0.97, *shape)

    def pick(self, options: Sequence[Any], *shape: int) -> Any:
        return self.rng.choice(options, shape).tolist()

    def shuffled(self, values: Sequence[Any]) -> list[Any]:
        return self.rng.permutation(values).tolist()

    def labels(self) -> list[int]:
        """With at least two of each class."""
        return self.shuffled([0, 0, 1, 1, *self.whole(0, 2, self.m - 4)])

    def fit(self) -> tuple[Any, ...]:
        """X, y, w and b."""
        return self.real(self.m, self.n), self.labels(), self.real(self.n), self.real()

    def gappy(self) -> list[float]:
        return self.shuffled([*self.between(-5, 20, self.m), *[np.nan] * self.whole(0, 3)])

    def word(self) -> str:
        """With no letter twice, so that each letter settles the next."""
        return "".join(self.shuffled(list("abcdefghijklmnopqrstuvwxy"))[: self.whole(2, 7)])

    def text(self) -> str:
        return " ".join(self.pick(["the", "free", "call", "me", "now", "not", "good"], self.m))
