"""The `log-odds-grade` command."""

import argparse
import secrets
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.util import find_spec
from pathlib import Path
from threading import Event

from joblib import cpu_count

from helpers.classroom._folder import write_whole
from helpers.classroom._marking import Limits, Marks, mark
from helpers.classroom._notebooks import add_only_option, chosen_lessons
from helpers.classroom._results import feedback_pages, grade_table, result_of
from helpers.classroom._submissions import Submission, read_submissions
from helpers.tables import require_new, write_table


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="log-odds-grade",
        description="Mark learners' notebooks on cases that they have not seen. This runs their "
        "code with your rights, so use a container or a spare account: see docs/grading.md.",
    )
    add = parser.add_argument
    add("submissions", type=Path, help="a folder or zip for each learner, or Canvas's or Moodle's")
    add(
        "--output", type=Path, default="grades.csv", help="a new .csv or .xlsx; default: grades.csv"
    )
    add("--seed", help="any word or number, which chooses the cases; default: a random one")
    add_only_option(parser)
    add("--jobs", type=positive, default=cpu_count(), help="notebooks at once; default: the cores")
    add("--timeout", type=positive, default=60, help="seconds for a cell; default: 60")
    add("--memory", type=positive, default=2, help="GB for a notebook; default: 2")
    options = parser.parse_args(arguments)
    if not find_spec("nbgrader"):
        parser.exit(1, "log-odds-grade needs the teach extra. In a clone: pip install '.[teach]'\n")
    try:
        _grade(options)
    except (OSError, ValueError) as error:
        parser.exit(1, f"log-odds-grade: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "log-odds-grade: stopped, and wrote nothing.\n")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def _grade(options: argparse.Namespace) -> None:
    folder, output = options.submissions.expanduser(), options.output.expanduser()
    pages, lessons = output.with_name(f"{output.stem}-feedback"), chosen_lessons(options.only)
    require_new(output, ".csv", ".xlsx")
    require_new(pages)
    if output.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"{output} would lie among the submissions. Choose a place outside them.")
    tempfile.TemporaryFile(dir=output.parent).close()  # Better to be refused now than at the end.

    submissions, strays = read_submissions(folder)
    for name in strays:
        print(f"Skipped {name}, which is no learner's folder, zip or notebook.")
    paths = {lesson.path for lesson in lessons}
    for submission in submissions:
        submission.notebooks = [n for n in submission.notebooks if n.lesson.path in paths]
        handed_in = {notebook.lesson.path for notebook in submission.notebooks}
        missing = [lesson for lesson in lessons if options.only and lesson.path not in handed_in]
        submission.notes.extend(f"{lesson.stem}: not handed in" for lesson in missing)
    seed = options.seed or secrets.token_hex(8)
    print(f"Grading {len(submissions)} learner(s), with --seed {seed}", flush=True)

    limits = Limits(options.timeout, options.memory, cancelled=Event())
    marks = _mark_all(submissions, seed, limits, options.jobs)
    results = [result_of(*pair, lessons) for pair in zip(submissions, marks, strict=True)]
    write_table(grade_table(results, lessons), output)
    for name, content in feedback_pages(results):
        write_whole(pages / name, content)
    print(f"Wrote {output}, and a page for each learner in {pages}.")
    if noted := sum(bool(result.notes) for result in results):
        print(f"{noted} row(s) have notes: read them before you release the marks.")


def _mark_all(
    submissions: list[Submission], seed: str, limits: Limits, jobs: int
) -> list[list[Marks]]:
    pool = ThreadPoolExecutor(jobs)  # Threads will do, since each only waits for its kernel.
    try:
        futures = [[pool.submit(mark, n, seed, limits) for n in s.notebooks] for s in submissions]
        owners = {f: s.learner for s, row in zip(submissions, futures, strict=True) for f in row}
        for done, future in enumerate(as_completed(owners), 1):
            marks = future.result()
            score = f"{marks.total} of {len(marks.verdicts)}"
            print(
                f"[{done}/{len(owners)}] {owners[future]}, {marks.lesson.stem}: {score}", flush=True
            )
        return [[future.result() for future in row] for row in futures]
    finally:
        limits.cancelled.set()
        pool.shutdown(cancel_futures=True)
