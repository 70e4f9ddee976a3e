"""A run of `log-odds-grade`: find the learners, mark them, write the results and say so."""

from argparse import Namespace
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.grading.download import Zips, printable
from log_odds.classroom.grading.gradebook import Gradebook, read_gradebook
from log_odds.classroom.grading.journal import Journal
from log_odds.classroom.grading.learners import Learner, find_learners
from log_odds.classroom.grading.marking import mark
from log_odds.classroom.grading.marks import LearnerResult, Marks
from log_odds.classroom.grading.options import chosen_lessons
from log_odds.classroom.grading.outputs import Outputs
from log_odds.classroom.grading.process import Limits
from log_odds.classroom.grading.results import result_of
from log_odds.classroom.grading.sandbox import require_out_of_sight, unconfined
from log_odds.classroom.grading.submissions import Notebook
from log_odds.classroom.grading.workplace import Workplace, confined_workplace


def grade_class(options: Namespace, unpacked: Path) -> bool:
    """Whether everything was marked."""
    lessons = chosen_lessons(options.only)
    gradebook = _gradebook(options)
    outputs = Outputs(options.output, gradebook)
    limits = Limits(options.timeout, options.memory)
    outputs.require_possible(options.submissions)
    journal = Journal(outputs.journal, options.seed, limits)
    outputs.require_free(journal)

    learners, strays = find_learners(options.submissions, Zips(unpacked), gradebook)
    if gradebook and gradebook.points and not options.only:
        _require_all_were_set(learners, lessons)
    _introduce(learners, strays, gradebook)
    _require_some_were_handed_in(learners, lessons)
    for submission in (learner.submission for learner in learners):
        submission.notebooks = [n for n in submission.notebooks if n.lesson in lessons]

    workplace = _workplace(options, limits, unpacked)
    print(f"Marking with --seed {journal.seed}", flush=True)
    journal.begin()
    marks = _mark_all(learners, journal, workplace, options.jobs)
    results = []
    for learner in learners:
        theirs = [marks[journal.key_of(notebook)] for notebook in learner.submission.notebooks]
        results.append(result := result_of(learner.name, learner.submission, theirs, lessons))
        if not learner.entries:
            result.handed_in = False
            result.notes = ["handed in nothing"]
        elif gradebook and not learner.person:
            result.notes.insert(0, "matches nobody in the class list")
    outputs.write(learners, results, lessons, journal)
    _conclude(learners, results, outputs)
    if is_complete := all(result.is_complete for result in results):
        outputs.journal.unlink()
    return is_complete


def _gradebook(options: Namespace) -> Gradebook | None:
    if options.gradebook:
        return read_gradebook(options.gradebook, options.assignment, options.points)
    if options.assignment or options.points:
        raise ValueError("--assignment and --points go with --gradebook.")
    return None


def _require_all_were_set(learners: list[Learner], lessons: list[Lesson]) -> None:
    """Scaled against the whole course, full marks for one week would be a few percent."""
    notebooks = [notebook for learner in learners for notebook in learner.submission.notebooks]
    worked_on = {notebook.lesson.label for notebook in notebooks if notebook.their_cells}
    if len(worked_on) < len(lessons):
        labels = " ".join(lesson.label for lesson in lessons if lesson.label in worked_on)
        raise ValueError(f"Say which lessons the points are for, as in --only {labels or '01'}")


def _require_some_were_handed_in(learners: list[Learner], lessons: list[Lesson]) -> None:
    found = {n.lesson.label for learner in learners for n in learner.submission.notebooks}
    if found and found.isdisjoint(lesson.label for lesson in lessons):
        raise ValueError(
            f"Nobody handed in what --only names. They handed in {' '.join(sorted(found))}."
        )


def _workplace(options: Namespace, limits: Limits, unpacked: Path) -> Workplace:
    if options.unconfined:
        print("Learners' code will run with all your rights.")
        workplace = Workplace(unconfined, limits)
        workplace.try_out()
        return workplace
    private = [options.submissions, options.output, options.gradebook, unpacked]
    require_out_of_sight(filter(None, private))
    name, workplace = confined_workplace(limits)
    print(f"Learners' code will be confined by {name}.")
    return workplace


def _mark_all(
    learners: list[Learner], journal: Journal, workplace: Workplace, jobs: int
) -> dict[str, Marks]:
    """By the journal's keys. A notebook that two learners handed in is run once."""
    marks: dict[str, Marks] = {}
    waiting: dict[str, tuple[str, Notebook]] = {}
    for learner in learners:
        for notebook in learner.submission.notebooks:
            if kept := journal.marks_for(notebook):
                marks[journal.key_of(notebook)] = kept
            else:
                waiting.setdefault(journal.key_of(notebook), (learner.name, notebook))
    if marks:
        print(f"Carrying on: {len(marks)} notebook(s) are marked already.", flush=True)

    pool = ThreadPoolExecutor(jobs)  # Threads will do, since each only waits for its process.
    try:
        keys = {
            pool.submit(mark, n, journal.seed, workplace): key for key, (_, n) in waiting.items()
        }
        for done, future in enumerate(as_completed(keys), 1):
            name, notebook = waiting[keys[future]]
            marks[keys[future]] = found = future.result()
            journal.keep(notebook, found)
            print(f"[{done}/{len(keys)}] {name}, {found.lesson.title}: {found.score}", flush=True)
        return marks
    finally:
        workplace.limits.cancelled.set()
        pool.shutdown(cancel_futures=True)


def _introduce(learners: list[Learner], strays: list[str], gradebook: Gradebook | None) -> None:
    if gradebook:
        kind = f"{gradebook.system}'s export" if gradebook.system else "a plain class list"
        scale = f", and marks are out of {gradebook.points:g}" if gradebook.points else ""
        print(f"The gradebook is {kind} of {len(gradebook.people)} learner(s){scale}.")
        if gradebook.is_new_assignment:
            print(f"It has no {gradebook.column!r}, so importing will make a new assignment.")
    found = [learner for learner in learners if learner.entries]
    _print_list(f"Found {len(found)} learner(s)", map(_with_files, found))
    _print_list("Skipped, as no learner's folder, zip or notebook", strays)
    if gradebook:
        _print_gaps(learners)


def _conclude(learners: list[Learner], results: list[LearnerResult], outputs: Outputs) -> None:
    if outputs.gradebook and outputs.is_for_import:
        print(f"Wrote {outputs.grades}, to import into {outputs.gradebook.system}.")
    print(f"Wrote {outputs.details}, with each exercise's mark.")
    print(f"Wrote {outputs.overview} for you, and a page for each learner in {outputs.feedback}.")
    if outputs.gradebook:
        _print_gaps(learners)
    if noted := sum(bool(result.notes) for result in results):
        print(f"{noted} row(s) have notes: read them before you release the marks.")
    _print_list(
        "Not fully marked, and so given no total. Their notes say why. Once you have mended the "
        "cause, give the command again",
        (f"{result.learner}: {result.score}" for result in results if not result.is_complete),
    )


def _print_gaps(learners: list[Learner]) -> None:
    absent = (str(learner.person) for learner in learners if not learner.entries)
    _print_list("Handed in nothing, and given no grade", absent)
    unlisted = (_with_files(learner) for learner in learners if not learner.person)
    _print_list("Matched nobody in the class list", unlisted)


def _with_files(learner: Learner) -> str:
    names = ", ".join(printable(entry.path.name) for entry in learner.entries)
    return names if names == learner.name else f"{learner.name}: {names}"


def _print_list(heading: str, lines: Iterable[str]) -> None:
    if text := "".join(f"\n  {printable(line)}" for line in lines):
        print(f"{heading}:{text}", flush=True)
