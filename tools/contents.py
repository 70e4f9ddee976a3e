"""List the lessons, and link each to its neighbours: `python -m tools.contents`."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat

from log_odds.classroom.course.catalogue import CORE, ROUTES, Lesson, by_route, lessons

ROOT = Path(__file__).parent.parent
TABLE_OF_LESSONS = re.compile(r"(?:^\| \[?\d\d .*\n)+", re.MULTILINE)
FOOT = re.compile(r"(\A|\n\n)---\n\n.*\Z")

Table = list[list[str]]


def link(lesson: Lesson, folder: str = "") -> str:
    return f"[{lesson.title}]({folder}{lesson.file_name})"


def neighbours(lesson: Lesson, routes: dict[str, list[Lesson]], step: int, folder: str = "") -> str:
    """Links to the lessons one step away. Where the routes part, each link names its own."""
    ways: dict[str, list[str]] = {}
    for name in ROUTES:
        road = routes[CORE] + routes[name]
        if lesson in road and 0 <= (place := road.index(lesson) + step) < len(road):
            ways.setdefault(link(road[place], folder), []).append(name)
    if len(ways) == 1:
        return next(iter(ways))
    return " or ".join(f"{to} ({', '.join(names)})" for to, names in ways.items())


def with_tables(text: str, tables: list[Table]) -> str:
    """The text's tables of lessons, in order, get these rows."""
    fresh = ("".join(f"| {' | '.join(row)} |\n" for row in rows) for rows in tables)
    return TABLE_OF_LESSONS.sub(
        lambda _: next(fresh).replace("|  |", "| |"), text, count=len(tables)
    )


def with_foot(path: Path, links: list[str], tables: list[Table]) -> str:
    notebook = nbformat.read(path, as_version=4)
    first, last = notebook.cells[0], notebook.cells[-1]
    if last.cell_type != "markdown":
        raise ValueError(f"{path.name} must end with a Markdown cell, to hold its links.")
    last.source = f"{FOOT.sub('', last.source)}\n\n---\n\n{' · '.join(links)}".lstrip()
    if tables:
        first.source = with_tables(first.source, tables)
    return str(nbformat.writes(notebook)) + "\n"


def pages(root: Path) -> Iterator[tuple[Path, str]]:
    """Each file that names a lesson, and the text that it should have."""
    routes = by_route(root)
    taught = [lesson for lesson in lessons(root) if not lesson.is_project]
    start = taught[0]
    builds = [
        [[link(lesson, "notebooks/"), lesson.contents.builds] for lesson in road]
        for road in routes.values()
    ]
    questions = [
        [[link(lesson), lesson.contents.question] for lesson in road if lesson is not start]
        for road in routes.values()
    ]
    plan = [
        [lesson.label, lesson.contents.needs, lesson.contents.afterwards, lesson.contents.minutes]
        for lesson in taught
    ]
    for name, tables in {"README.md": builds, "docs/teaching.md": [plan]}.items():
        yield root / name, with_tables((root / name).read_text(encoding="utf-8"), tables)

    for lesson in taught:
        before = neighbours(lesson, routes, -1)
        after = neighbours(lesson, routes, 1) or f"[another route, or a project]({start.file_name})"
        links = [f"Previous: {before}"] if before else []
        links += [f"[Solutions](solutions/{lesson.file_name})", f"Next: {after}"]
        path = root / lesson.path
        yield path, with_foot(path, links, questions if lesson is start else [])

        onward = neighbours(lesson, routes, 1, "../") or f"[The map](../{start.file_name})"
        path = root / "notebooks/solutions" / lesson.file_name
        yield path, with_foot(path, [f"Back: {link(lesson, '../')}", f"Onward: {onward}"], [])


def outdated(root: Path = ROOT) -> dict[Path, str]:
    return {path: text for path, text in pages(root) if text != path.read_text(encoding="utf-8")}


if __name__ == "__main__":
    for page, fresh in outdated().items():
        page.write_text(fresh, encoding="utf-8", newline="\n")
        print("updated", page.relative_to(ROOT))
