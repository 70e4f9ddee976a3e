"""Which exercises a folder's saved notebooks show as passed, and what comes next."""

from collections.abc import Iterator
from pathlib import Path

from log_odds.classroom.course.catalogue import lessons
from log_odds.classroom.course.cells import cells_of, passed_in
from log_odds.classroom.course.recognising import identify, is_solutions


def progress(folder: Path) -> Iterator[str]:
    """Lines to print. Of several copies of a lesson, the one with most passed is shown."""
    best: dict[str, tuple[Path, list[str]]] = {}
    paths = [*folder.glob("notebooks/*.ipynb"), *folder.glob("notebooks/projects/*.ipynb")]
    # The shortest name is the original, which wins a tie.
    for path in sorted([*paths, *folder.glob("*.ipynb")], key=lambda path: len(path.name)):
        try:
            cells = cells_of(path.read_bytes())
        except (OSError, ValueError) as error:
            yield f"Cannot read {path.relative_to(folder)}: {error}."
            continue
        if not is_solutions(cells) and (lesson := identify(path.name, cells)):
            right = passed_in(cells)
            passed = [exercise.name for exercise in lesson.exercises if exercise.name in right]
            if lesson.path not in best or len(passed) > len(best[lesson.path][1]):
                best[lesson.path] = path.relative_to(folder), passed
    if not best:
        raise ValueError("it holds none of the course's notebooks")

    unfinished = []
    width = max(len(lesson.title) for lesson in lessons())
    for lesson in lessons():
        path, passed = best.get(lesson.path, (Path(lesson.path), []))
        left = [exercise.name for exercise in lesson.exercises if exercise.name not in passed]
        detail = ", ".join(passed) if lesson.path in best else "(missing or unreadable)"
        score = f"{len(passed)} of {len(lesson.exercises)}"
        yield f"{lesson.title:<{width}}  {score}  {detail}".rstrip()
        if left:
            unfinished.append(f"{left[0]}, in {path.as_posix()}")
    done = sum(len(passed) for _, passed in best.values())
    total = sum(len(lesson.exercises) for lesson in lessons())
    yield f"\n{done} of {total} passed, when the notebooks were last saved."
    yield f"Next: {unfinished[0]}" if unfinished else "That is the whole course."
