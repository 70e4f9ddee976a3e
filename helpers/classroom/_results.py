"""A class's marks, as a table for the teacher and a page for each learner."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

import pandas as pd

from helpers.classroom._marking import Marks
from helpers.classroom._notebooks import Lesson
from helpers.classroom._submissions import Submission
from helpers.exercises._verdict import Verdict

STYLE = """
:root { color-scheme: light dark; }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: anywhere; }
h2 { margin-top: 2.5rem; }
h3 { font: bold 1rem monospace; margin-bottom: 0.3rem; }
"""
INTRODUCTION = (
    "Each answer was run on the cases that check uses, and on more that you had not seen. "
    "Cells are numbered from the top of the notebook, text cells included."
)


@dataclass
class Result:
    learner: str
    marks: list[Marks]
    notes: list[str]

    @property
    def total(self) -> int:
        return sum(marks.total for marks in self.marks)


def result_of(submission: Submission, marks: list[Marks], lessons: list[Lesson]) -> Result:
    """`marks` has an entry for each of the submission's notebooks. A right answer in any counts."""
    result = Result(submission.learner, [], list(submission.notes))
    for lesson in lessons:
        pairs = zip(submission.notebooks, marks, strict=True)
        copies = [(notebook.file_name, m) for notebook, m in pairs if m.lesson.path == lesson.path]
        if not copies:
            continue
        tried = [pair for pair in copies if _attempts(pair[1]) or pair[1].notes] or copies[:1]
        # Exercises differ between releases, and nobody is to be marked on both sets.
        pooled = (_pooled(m.lesson, [other for _, other in tried]) for _, m in tried)
        best = max(pooled, key=lambda marks: marks.total)
        notes = [f"{name}, " * (len(tried) > 1) + note for name, m in tried for note in m.notes]
        if len(tried) > 1 or lesson.stem not in tried[0][0]:
            notes.append(f"found in {' and '.join(name for name, _ in tried)}")
        if best.lesson.release:
            notes.append("from an earlier release, and marked on that release's exercises")
        result.marks.append(best)
        result.notes.extend(f"{lesson.stem}: {note}" for note in notes)
    return result


def _pooled(edition: Lesson, copies: list[Marks]) -> Marks:
    def best(name: str) -> Verdict:
        verdicts = (marks.verdicts[name] for marks in copies if name in marks.verdicts)
        return max(verdicts, key=lambda v: (v.status == "Right", v.status != "Not attempted"))

    return Marks(edition, {slot.name: best(slot.name) for slot in edition.slots})


def grade_table(results: list[Result], lessons: list[Lesson]) -> pd.DataFrame:
    """An exercise that is no longer set has a column only if somebody's edition has it."""
    editions = [*lessons, *(marks.lesson for result in results for marks in result.marks)]
    names = [
        s.name for lesson in lessons for e in editions if e.path == lesson.path for s in e.slots
    ]
    rows = []
    for result in results:
        verdicts = [pair for marks in result.marks for pair in marks.verdicts.items()]
        right = {name: 1 for name, verdict in verdicts if verdict.status == "Right"}
        ending = {"total": result.total, "notes": _encodable("; ".join(result.notes))[:2_000]}
        rows.append({"learner": result.learner} | dict.fromkeys(names, 0) | right | ending)
    return pd.DataFrame(rows)


def feedback_pages(results: list[Result]) -> Iterator[tuple[str, bytes]]:
    """File names that every system can hold and tell apart, and their contents."""
    taken: set[str] = set()
    for result in results:
        name = re.sub(r"[^\w ()-]", "_", result.learner)[:60]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        yield f"{name}.html", _encodable("\n".join(_page(result))).encode()


def _page(result: Result) -> Iterator[str]:
    title = f"Log Odds: feedback for {escape(result.learner)}"
    yield '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>"
    out_of = sum(len(marks.verdicts) for marks in result.marks)
    yield f"<p><b>{result.total} of {out_of}</b> in the notebooks that you handed in."
    yield INTRODUCTION
    yield "<ul>" + "".join(f"<li>{escape(note)}" for note in result.notes) + "</ul>"
    untried = [marks.lesson.title for marks in result.marks if not _attempts(marks)]
    for marks in filter(_attempts, result.marks):
        yield f"<h2>{escape(marks.lesson.title)} ({marks.total} of {len(marks.verdicts)})</h2>"
        for name, verdict in marks.verdicts.items():
            yield f"<h3>{name}</h3>{verdict._repr_html_()}"
    if untried:
        yield f"<h2>Not attempted</h2><p>{'<br>'.join(map(escape, untried))}"


def _attempts(marks: Marks) -> int:
    return sum(verdict.status != "Not attempted" for verdict in marks.verdicts.values())


def _encodable(text: str) -> str:
    """A learner's error message may hold half a character, or a terminal's control codes."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", "?", text)
