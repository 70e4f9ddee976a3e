"""The marks as web pages: one for each learner, and one for the teacher."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape

from log_odds.checker.show.verdict import Verdict
from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.grading.marks import NOT_MARKED, LearnerResult

STYLE = """
:root { color-scheme: light dark; }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: break-word; }
h2 { margin-top: 2.5rem; }
h3 { font-size: 1rem; margin-bottom: 0.3rem; }
table { border-collapse: collapse; width: 100%; }
th, td { border-top: 1px solid #8886; padding: 0.4rem 0.8rem 0.4rem 0; text-align: left;
  vertical-align: top; }
tbody th { font-weight: normal; width: 28%; }
td ul { margin: 0; padding-left: 1.1rem; }
.rate { white-space: nowrap; width: 9rem; }
.bar { height: 0.4rem; background: #8884; }
.bar div { height: 100%; background: #009E73; }
"""
FOR_LEARNER = (
    "Each answer was run on the cases that check uses, and on more that you had not seen. "
    "Cells are numbered from the top of the notebook, text cells included."
)
FOR_TEACHER = (
    "A pass rate is out of the learners who handed something in, less any whose answer was not "
    "marked. A cause is the checker's best guess, from how the answer behaves."
)
MOST_CAUSES = 3
MOST_TO_TEACH_AGAIN = 5


def feedback_pages(results: list[LearnerResult]) -> Iterator[tuple[str, bytes]]:
    """File names that every system can hold and tell apart, and their contents."""
    taken: set[str] = set()
    for result in (result for result in results if result.handed_in):
        name = re.sub(r"[^\w ()-]", "_", result.learner)[:60]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        yield f"{name}.html", _page(f"feedback for {result.learner}", _feedback(result))


def class_page(results: list[LearnerResult], lessons: list[Lesson]) -> bytes:
    return _page(
        "what the class found hard", _overview([r for r in results if r.handed_in], lessons)
    )


def _page(title: str, body: Iterable[str]) -> bytes:
    title = f"Log Odds: {escape(title)}"
    head = [
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>",
    ]
    return "\n".join([*head, *body]).encode(errors="replace")


def _feedback(result: LearnerResult) -> Iterator[str]:
    yield f"<p><b>{result.score}</b>. {FOR_LEARNER}</p>"
    if not result.is_complete:
        yield "<p>An answer that is not marked does not count as wrong.</p>"
    yield _list(map(escape, result.notes))
    for marks in (marks for marks in result.marks if marks.is_attempted):
        yield f"<h2>{escape(marks.lesson.title)} ({marks.score})</h2>"
        for name, verdict in marks.verdicts.items():
            yield f"<h3>{escape(marks.lesson.heading_of(name))}</h3>{verdict._repr_html_()}"
    if untried := [marks.lesson.title for marks in result.marks if not marks.is_attempted]:
        yield f"<h2>Not attempted</h2>{_list(map(escape, untried))}"


def _overview(results: list[LearnerResult], lessons: list[Lesson]) -> Iterator[str]:
    verdicts: dict[str, list[Verdict]] = {
        s.name: [] for lesson in lessons for s in lesson.exercises
    }
    for marks in (marks for result in results for marks in result.marks):
        for name, verdict in marks.verdicts.items():
            verdicts[name].append(verdict)
    tallies = {name: Counter[str](one.status for one in given) for name, given in verdicts.items()}

    yield f"<p>{len(results)} learner(s) handed in work. {FOR_TEACHER}</p>"
    failed = [
        (lesson, s.name) for lesson in lessons for s in lesson.exercises if tallies[s.name]["Wrong"]
    ]
    failed.sort(key=lambda pair: -tallies[pair[1]]["Wrong"])
    if failed:
        yield "<h2>Most often wrong</h2>"
        yield _list(
            f'<a href="#{name}">{escape(lesson.title)}, {escape(lesson.heading_of(name))}</a>: '
            f"{tallies[name]['Wrong']} wrong"
            for lesson, name in failed[:MOST_TO_TEACH_AGAIN]
        )
    for lesson in lessons:
        yield f"<h2>{escape(lesson.title)}</h2>"
        if all(set(tallies[exercise.name]) == {"Not attempted"} for exercise in lesson.exercises):
            yield "<p>Nobody attempted this.</p>"
            continue
        yield "<table><thead><tr><th>Exercise</th><th>Passed</th><th>The others</th></tr></thead>"
        yield "<tbody>"
        for name, _, _ in lesson.exercises:
            yield f'<tr id="{name}"><th>{escape(lesson.heading_of(name))}</th>'
            yield f'<td class="rate">{_rate(tallies[name])}</td>'
            yield f"<td>{_list(_others(verdicts[name]))}</td></tr>"
        yield "</tbody></table>"


def _rate(tally: Counter[str]) -> str:
    if not (marked := tally.total() - tally[NOT_MARKED]):
        return "None marked"
    share = f"{tally['Right'] / marked:.0%}"
    bar = f'<div class="bar"><div style="width:{share}"></div></div>'
    return f"{share} ({tally['Right']} of {marked}){bar}"


def _others(verdicts: list[Verdict]) -> Iterator[str]:
    causes = Counter(_diagnosis(verdict) for verdict in verdicts if verdict.status == "Wrong")
    commonest = causes.most_common(MOST_CAUSES)
    for cause, count in commonest:
        yield f"<b>{count} wrong:</b> {escape(cause)}"
    rest = {
        "wrong in other ways": causes.total() - sum(count for _, count in commonest),
        "not attempted": sum(verdict.status == "Not attempted" for verdict in verdicts),
        "not marked": sum(verdict.status == NOT_MARKED for verdict in verdicts),
    }
    yield from (f"{count} {what}" for what, count in rest.items() if count)


def _diagnosis(verdict: Verdict) -> str:
    error = verdict.evidence.get("error") or verdict.evidence.get("its cell", "")
    return verdict.cause or error.partition(":")[0] or "the checker found no cause."


def _list(items: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"
