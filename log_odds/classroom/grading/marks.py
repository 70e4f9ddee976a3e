"""The verdicts on a lesson's exercises, and on all that one learner was set."""

from dataclasses import dataclass, field

from log_odds.checker.show.verdict import Verdict
from log_odds.classroom.course.catalogue import Lesson

NOT_MARKED = "Not marked"
MISSING = Verdict("Not attempted", "This notebook was not handed in.")


@dataclass
class Marks:
    lesson: Lesson
    verdicts: dict[str, Verdict]
    notes: list[str] = field(default_factory=list)

    @classmethod
    def all_alike(cls, lesson: Lesson, verdict: Verdict, *notes: str) -> "Marks":
        return cls(lesson, {exercise.name: verdict for exercise in lesson.exercises}, list(notes))

    def count(self, status: str) -> int:
        return sum(verdict.status == status for verdict in self.verdicts.values())

    @property
    def is_attempted(self) -> bool:
        return self.count("Not attempted") < len(self.verdicts)

    @property
    def score(self) -> str:
        return _score([self])


@dataclass
class LearnerResult:
    """`marks` has an entry for each lesson that was set."""

    learner: str
    marks: list[Marks]
    notes: list[str]
    handed_in: bool = True

    @property
    def total(self) -> int:
        return sum(marks.count("Right") for marks in self.marks)

    @property
    def out_of(self) -> int:
        return sum(len(marks.verdicts) for marks in self.marks)

    @property
    def is_complete(self) -> bool:
        return not any(marks.count(NOT_MARKED) for marks in self.marks)

    @property
    def score(self) -> str:
        return _score(self.marks)

    def scaled(self, points: float) -> float | None:
        """None where a number would say more than is known."""
        is_known = self.handed_in and self.is_complete
        return round(points * self.total / self.out_of, 2) if is_known else None


def best_of(verdicts: list[Verdict]) -> Verdict:
    """A right try counts. Failing that, one that might be right, or else the first real one."""
    order = ["Right", NOT_MARKED, "Wrong", "Not attempted"]
    return min(verdicts, key=lambda verdict: order.index(verdict.status))


def _score(lessons: list[Marks]) -> str:
    right = sum(marks.count("Right") for marks in lessons)
    unknown = sum(marks.count(NOT_MARKED) for marks in lessons)
    score = f"{right} of {sum(len(marks.verdicts) for marks in lessons)}"
    return f"{score}, with {unknown} not marked" if unknown else score
