"""An answer's runs, set beside the right ones."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from log_odds.checker.compare.pieces import Piece, first_difference, pieces
from log_odds.checker.run.calls import Run
from log_odds.checker.task import Exercise


@dataclass
class Comparison:
    """`answer` is here so that its code can be read. It has been called for the last time."""

    exercise: Exercise
    answer: Any
    runs: list[Run]
    right: list[Run]

    @cached_property
    def failing(self) -> list[int]:
        """The numbers of the cases that fail, smallest first."""
        pairs = enumerate(zip(self.runs, self.right, strict=True))
        return [index for index, (run, right) in pairs if not _passes(run, right, self.exercise)]

    @property
    def run(self) -> Run:
        """The first run that fails."""
        return self.runs[self.failing[0]]

    @property
    def expected(self) -> Any:
        """What that run should have given."""
        return self.right[self.failing[0]].value

    @cached_property
    def difference(self) -> Piece | None:
        """The first wrong piece of that run; None if it raised, or if only a demand was broken."""
        if self.run.error:
            return None
        return first_difference(self.run.value, self.expected, self.exercise)

    @cached_property
    def same_piece(self) -> dict[int, Piece]:
        """The piece that `difference` points at, in each case that gave numbers for it."""
        return {
            index: piece
            for index, (run, right) in enumerate(zip(self.runs, self.right, strict=True))
            for piece in pieces(run.value, right.value, self.exercise.parts)
            if self.difference and piece.where == self.difference.where and piece.is_numeric
        }


def agree(run: Run, other: Run, exercise: Exercise) -> bool:
    if run.error or other.error:
        return False
    return first_difference(run.value, other.value, exercise) is None


def _passes(run: Run, right: Run, exercise: Exercise) -> bool:
    if exercise.quiet and run.overflowed:
        return False
    if exercise.keeps_arguments and run.changed_arguments:
        return False
    return agree(run, right, exercise)
