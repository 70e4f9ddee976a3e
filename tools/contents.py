"""List the lessons, and link each to its neighbours: `python -m tools.contents`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat

ROOT = Path(__file__).parent.parent
TABLE_OF_LESSONS = re.compile(r"(?:^\| \[?\d\d .*\n)+", re.MULTILINE)
FOOT = re.compile(r"(\A|\n\n)---\n\n.*\Z")


@dataclass(frozen=True)
class Entry:
    """A lesson in the tables. The last four fields are its first cell's `contents` metadata."""

    file: str
    title: str
    minutes: str
    question: str
    builds: str
    needs: str
    afterwards: str

    def link(self, folder: str = "") -> str:
        return f"[{self.title}]({folder}{self.file})"


def entry_of(path: Path) -> Entry:
    first = nbformat.read(path, as_version=4).cells[0]
    minutes = re.search(r"Allow (\d+) minutes", first.source)
    if not minutes or "contents" not in first.metadata:
        raise ValueError(f'{path.name} must open with "Allow N minutes" and `contents` metadata.')
    title = first.source.splitlines()[0].removeprefix("# ")
    return Entry(path.name, title, minutes[1], **first.metadata["contents"])


def with_table(text: str, rows: list[list[str]]) -> str:
    table = "".join(f"| {' | '.join(row)} |\n".replace("|  |", "| |") for row in rows)
    return TABLE_OF_LESSONS.sub(lambda _: table, text, count=1)


def with_foot(path: Path, links: list[str], table: list[list[str]]) -> str:
    notebook = nbformat.read(path, as_version=4)
    first, last = notebook.cells[0], notebook.cells[-1]
    if last.cell_type != "markdown":
        raise ValueError(f"{path.name} must end with a Markdown cell, to hold its links.")
    last.source = f"{FOOT.sub('', last.source)}\n\n---\n\n{' · '.join(links)}".lstrip()
    if table:
        first.source = with_table(first.source, table)
    return str(nbformat.writes(notebook)) + "\n"


def pages(root: Path) -> Iterator[tuple[Path, str]]:
    """Each file that names a lesson, and the text that it should have."""
    folder = root / "notebooks"
    lessons = [entry_of(path) for path in sorted(folder.glob("*.ipynb"))]
    tables = {
        "README.md": [[one.link("notebooks/"), one.builds] for one in lessons],
        "docs/teaching.md": [[e.file[:2], e.needs, e.afterwards, e.minutes] for e in lessons],
    }
    for name, rows in tables.items():
        yield root / name, with_table((root / name).read_text(encoding="utf-8"), rows)

    questions = [[one.link(), one.question] for one in lessons[1:]]
    for place, lesson in enumerate(lessons):
        before, after = lessons[:place][-1:], lessons[place + 1 :][:1]
        links = [f"Previous: {one.link()}" for one in before]
        links += [f"[Solutions](solutions/{lesson.file})", *(f"Next: {e.link()}" for e in after)]
        path = folder / lesson.file
        yield path, with_foot(path, links, [] if before else questions)

        onward = after[0].link("../") if after else f"[The projects](../{lessons[0].file})"
        path = folder / "solutions" / lesson.file
        yield path, with_foot(path, [f"Back: {lesson.link('../')}", f"Onward: {onward}"], [])


def outdated(root: Path = ROOT) -> dict[Path, str]:
    return {path: text for path, text in pages(root) if text != path.read_text(encoding="utf-8")}


if __name__ == "__main__":
    for page, fresh in outdated().items():
        page.write_text(fresh, encoding="utf-8", newline="\n")
        print("updated", page.relative_to(ROOT))
