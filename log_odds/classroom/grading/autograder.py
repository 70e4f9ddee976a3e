"""What runs inside Gradescope: mark one submission, and write its results.json."""

import json
import os
import secrets
import stat
import sys
import tempfile
from pathlib import Path
from threading import Timer
from typing import Any

from log_odds.checker.show.verdict import Verdict
from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.grading.download import Zips
from log_odds.classroom.grading.marking import mark
from log_odds.classroom.grading.marks import NOT_MARKED, LearnerResult, Marks
from log_odds.classroom.grading.options import chosen_lessons
from log_odds.classroom.grading.process import Cancelled, Limits
from log_odds.classroom.grading.results import result_of
from log_odds.classroom.grading.sandbox import spare_account
from log_odds.classroom.grading.submissions import Submission, read_submission
from log_odds.classroom.grading.workplace import Workplace, confined_workplace
from log_odds.classroom.writing import write_whole

MINUTES = 9  # After ten, Gradescope would show nothing at all.
OUT_OF_TIME = Verdict("Not marked", f"Marking was stopped after {MINUTES} minutes.")
INCOMPLETE = (
    "Your score is not final. An answer that is not marked does not count as wrong: "
    "hand in again, and tell your teacher if it stays so."
)


def main(top: Path) -> bool:
    """Whether everything was marked."""
    settings = json.loads((top / "source/settings.json").read_bytes())
    lessons = chosen_lessons(settings["only"])
    limits = Limits(gigabytes=settings["gigabytes"])
    clock = Timer(60 * MINUTES, limits.cancelled.set)
    clock.daemon = True
    clock.start()
    with tempfile.TemporaryDirectory() as unpacked:
        submission = read_submission([("", top / "submission")], Zips(Path(unpacked)))
        submission.notebooks = [n for n in submission.notebooks if n.lesson in lessons]
        result = _marked(submission, lessons, _workplace(top, limits))
    report = for_gradescope(result, settings["points"])
    write_whole(top / "results/results.json", json.dumps(report).encode())
    return result.is_complete


def _workplace(top: Path, limits: Limits) -> Workplace:
    try:
        return confined_workplace(limits)[1]
    except OSError:
        if os.geteuid() != 0:
            raise
    # The container holds no other learner's work, so what is left to guard is the result.
    top.chmod(0o755)
    for private in (top / "results", top / "source"):
        private.mkdir(exist_ok=True)
        os.chown(private, 0, 0)
        private.chmod(stat.S_IRWXU)
    workplace = Workplace(spare_account, limits)
    workplace.try_out()
    return workplace


def _marked(submission: Submission, lessons: list[Lesson], workplace: Workplace) -> LearnerResult:
    # Feedback shows a case that failed, so each attempt gets new ones.
    seed = secrets.token_hex(8)
    marks = []
    for notebook in submission.notebooks:
        try:
            marks.append(mark(notebook, seed, workplace))
        except Cancelled:
            marks.append(Marks.all_alike(notebook.lesson, OUT_OF_TIME))
    return result_of("", submission, marks, lessons)


def for_gradescope(result: LearnerResult, points: float) -> dict[str, Any]:
    each, tests = points / result.out_of, []
    for marks in result.marks:
        for name, verdict in marks.verdicts.items():
            test: dict[str, Any] = {
                "name": f"{marks.lesson.title}, {marks.lesson.heading_of(name)}",
                "output": repr(verdict),
                "output_format": "text",
                "status": "passed" if verdict.status == "Right" else "failed",
            }
            if verdict.status != NOT_MARKED:
                test |= {"score": each if verdict.status == "Right" else 0, "max_score": each}
            tests.append(test)
    lines = [f"{result.score}.", *result.notes]
    if not result.is_complete:
        lines.insert(1, INCOMPLETE)
    score = round(each * result.total, 2)
    return {"score": score, "output": "\n".join(lines), "output_format": "text", "tests": tests}


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1])) else 3)
