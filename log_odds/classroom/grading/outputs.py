"""The files that a run writes."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from helpers.tables import write_table
from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.grading.gradebook import Gradebook
from log_odds.classroom.grading.journal import Journal
from log_odds.classroom.grading.learners import Learner
from log_odds.classroom.grading.marks import LearnerResult
from log_odds.classroom.grading.pages import class_page, feedback_pages
from log_odds.classroom.grading.results import row_of


@dataclass(frozen=True)
class Outputs:
    """Each is named after `grades`, and lies beside it."""

    grades: Path
    gradebook: Gradebook | None

    @property
    def is_for_import(self) -> bool:
        return bool(self.gradebook and self.gradebook.system)

    @property
    def details(self) -> Path:
        return self._beside("details.csv") if self.is_for_import else self.grades

    @property
    def feedback(self) -> Path:
        return self._beside("feedback")

    @property
    def overview(self) -> Path:
        return self._beside("class.html")

    @property
    def journal(self) -> Path:
        return self._beside("unfinished.jsonl")

    def require_possible(self, submissions: Path) -> None:
        """Better to be refused now than at the end."""
        suffixes = [".csv"] if self.is_for_import else [".csv", ".xlsx"]
        if self.grades.suffix.lower() not in suffixes:
            raise ValueError(f"The name {self.grades.name!r} must end in {' or '.join(suffixes)}.")
        if self.grades.resolve().is_relative_to(submissions.resolve()):
            raise ValueError(
                f"{self.grades} would lie among the submissions. Choose another place."
            )
        if not self.grades.parent.is_dir():
            raise ValueError(f"There is no folder {self.grades.parent} to write the grades in.")
        tempfile.TemporaryFile(dir=self.grades.parent).close()

    def require_free(self, journal: Journal) -> None:
        for path in (self.grades, self.details, self.feedback, self.overview):
            journal.require_replaceable(path)

    def write(
        self,
        learners: list[Learner],
        results: list[LearnerResult],
        lessons: list[Lesson],
        journal: Journal,
    ) -> None:
        self.require_free(journal)  # The teacher may have saved a file during the run.
        pairs = list(zip(learners, results, strict=True))
        details = pd.DataFrame([self._heading(*pair) | row_of(pair[1]) for pair in pairs])
        journal.write(self.details, _as_bytes(details, self.details.suffix))
        if self.gradebook and self.is_for_import and (points := self.gradebook.points):
            grades = {one.person: result.scaled(points) for one, result in pairs if one.person}
            journal.write(self.grades, _as_bytes(self.gradebook.filled(grades), ".csv"))
        for stale in self.feedback.glob("*.html"):
            stale.unlink()
        for name, content in feedback_pages(results):
            journal.write(self.feedback / name, content)
        journal.write(self.overview, class_page(results, lessons))

    def _heading(self, learner: Learner, result: LearnerResult) -> dict[str, str]:
        cells = {"learner": learner.name}
        if not self.gradebook:
            return cells
        if self.is_for_import:
            cells["id"] = learner.person.ids[0] if learner.person else ""
        else:
            for column, listed in self.gradebook.table.items():
                cells[str(column)] = listed[learner.person.row] if learner.person else ""
        if self.gradebook.points:
            grade = result.scaled(self.gradebook.points)
            cells["grade"] = "" if grade is None else f"{grade:g}"
        return cells

    def _beside(self, ending: str) -> Path:
        return self.grades.with_name(f"{self.grades.stem}-{ending}")


def _as_bytes(table: pd.DataFrame, suffix: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write_table(table, path := Path(folder, f"table{suffix}"))
        return path.read_bytes()
