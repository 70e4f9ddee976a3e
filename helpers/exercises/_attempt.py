"""An answer's runs, set beside the right ones."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from helpers.exercises._compare import Piece, first_difference, fits, pieces
from helpers.exercises._exercise import Exercise, Function
from helpers.exercises._running import Run, run_all


@dataclass
class Attempt:
    exercise: Exercise
    answer: Any
    runs: list[Run]
    right: list[Run]

    @cached_property
    def failing(self) -> list[int]:
        """The numbers of the cases that fail, smallest first."""
        pairs = enumerate(zip(self.runs, self.right, strict=True))
        return [index for index, (run, right) in pairs if not passes(run, right, self.exercise)]

    @property
    def run(self) -> Run:
        """The first run that fails."""
        return self.runs[self.failing[0]]

    @cached_property
    def difference(self) -> Piece | None:
        """The first wrong piece of that run; None if it raised, or if only a demand was broken."""
        right = self.right[self.failing[0]].value
        return None if self.run.error else first_difference(self.run.value, right, self.exercise)

    @cached_property
    def same_piece(self) -> dict[int, Piece]:
        """The piece that `difference` points at, in each case that gave numbers for it."""
        return {
            index: piece
            for index, (run, right) in enumerate(zip(self.runs, self.right, strict=True))
            for piece in pieces(run.value, right.value, self.exercise.parts)
            if self.difference and piece.where == self.difference.where and piece.is_numeric
        }

    def matches(self, lookalike: Function) -> list[bool]:
        """For each case, whether the answer gave what `lookalike` gives."""
        pairs = zip(self.runs, run_all(lookalike, self.exercise), strict=True)
        return [agree(run, other, self.exercise) for run, other in pairs]

    def piece_matches(self, lookalike: Function) -> list[bool]:
        """The same, looking only at the first wrong piece: w may have a fault that b has not."""
        where = self.difference.where if self.difference else None
        return [
            any(
                piece.where == where and fits(piece, self.exercise)
                for piece in pieces(run.value, other.value, self.exercise.parts)
            )
            for run, other in zip(self.runs, run_all(lookalike, self.exercise), strict=True)
        ]


def agree(run: Run, other: Run, exercise: Exercise) -> bool:
    if run.error or other.error:
        return False
    return first_difference(run.value, other.value, exercise) is None


def passes(run: Run, right: Run, exercise: Exercise) -> bool:
    broke_demand = (exercise.quiet and run.overflowed) or (
        exercise.keeps_arguments and run.changed_arguments
    )
    return not broke_demand and agree(run, right, exercise)
