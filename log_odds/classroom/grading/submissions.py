"""Read what one learner handed in: their notebooks, and the files that those may need."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from log_odds.classroom.course.catalogue import Lesson, lessons
from log_odds.classroom.course.cells import Cell, cells_of, code_in, names_checked, passed_in
from log_odds.classroom.course.hashes import hashes_of, releases
from log_odds.classroom.course.recognising import identify, is_solutions
from log_odds.classroom.grading.download import Zips, files_under, is_notebook, is_zip, printable

MOST_MEGABYTES = 200
MOST_NOTEBOOKS = 200
MOST_CELLS = 2_000
MOST_NESTED_ZIPS = 2
COMPANION_MEGABYTES = 100
MOST_COMPANIONS = 1_000
OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tar.gz", ".tgz")
QUOTED_OR_DEFINED = re.compile(r"""["'](\w+)["']|^(?:def|class) (\w+)""", re.MULTILINE)


@dataclass
class Notebook:
    """`place` is its path in the learner's folder. `companions` are by their paths from its own."""

    place: str
    lesson: Lesson
    cells: list[Cell]
    saved_as_right: set[str] = field(default_factory=set)
    is_as_released: bool = False
    companions: dict[str, Path] = field(default_factory=dict)

    @property
    def file_name(self) -> str:
        return printable(posixpath.basename(self.place))

    @cached_property
    def code(self) -> dict[int, Cell]:
        """By number, counting all the notebook's cells from 1."""
        numbered = enumerate(self.cells, 1)
        return {number: cell for number, cell in numbered if code_in([cell]) and cell["source"]}

    @cached_property
    def their_cells(self) -> list[int]:
        """The numbers of those that the learner wrote or changed."""
        shipped = {cell["source"] for cell in self.lesson.cells}
        changed = [number for number, cell in self.code.items() if cell["source"] not in shipped]
        return [] if self.is_as_released else changed

    def answered_in(self, number: int) -> list[str]:
        """The exercises that a cell checks, or for which it was provided."""
        cell = self.code[number]
        checked = names_checked([cell])
        return [
            s.name for s in self.lesson.exercises if s.name in checked or s.cell_id == cell["id"]
        ]

    def order_run(self) -> list[int]:
        """The cells as last run, from the learner's first. Empty if that was top to bottom."""
        counts = {number: cell.get("execution_count") for number, cell in self.code.items()}
        counted = {number: count for number, count in counts.items() if isinstance(count, int)}
        order = sorted(counted, key=counted.__getitem__)
        while order and order[0] not in self.their_cells:
            del order[0]
        was_all_run = counted.keys() >= set(self.their_cells)
        return [] if order == sorted(order) and was_all_run else order


@dataclass
class Submission:
    """`unread` says why some file, which may have held answers, could not be read."""

    notebooks: list[Notebook] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def read_submission(entries: list[tuple[str, Path]], zips: Zips) -> Submission:
    """Each entry is a file, zip or folder, with the name that the learner gave it."""
    submission = Submission()
    files = [file for entry in entries for file in _files(*entry, zips, submission.unread)]
    notebooks = [(name, path) for name, path in files if is_notebook(path)]
    if len(notebooks) > MOST_NOTEBOOKS:
        submission.unread.append(f"only the first {MOST_NOTEBOOKS} notebooks were read")
    solutions = []
    for name, path in notebooks[:MOST_NOTEBOOKS]:
        file_name = printable(posixpath.basename(name))
        try:
            content, cells = _read(path)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            submission.unread.append(f"{file_name} could not be read: {why}")
            continue
        if is_solutions(cells):
            solutions.append(f"{file_name} is the course's own solutions, and was not marked")
        elif found := _lessons_in(file_name, cells):
            facts = passed_in(cells), _is_as_released(content), _companions(name, cells, files)
            cells = [cell | {"outputs": [], "attachments": {}} for cell in cells]
            submission.notebooks += [Notebook(name, one, cells, *facts) for one in found]
        elif "/templates/" not in f"/{name}":
            submission.notes.append(f"{file_name} is none of the lessons or projects")
    archives = (printable(name) for name, _ in files if name.lower().endswith(OTHER_ARCHIVES))
    submission.unread += [f"{name} could not be read: only zips are opened" for name in archives]
    if not submission.notebooks and not submission.unread:
        listed = ", ".join(printable(name) for name, _ in files[:5]) or "an empty folder"
        submission.unread += [*solutions, f"no lesson or project was found in {listed}"]
    return submission


def _files(
    name: str, path: Path, zips: Zips, unread: list[str], depth: int = 0
) -> Iterator[tuple[str, Path]]:
    try:
        if is_zip(path) and depth == MOST_NESTED_ZIPS:
            raise ValueError(f"{printable(path.name)} is a zip in a zip in a zip")
        folder = zips.opened(path)
        if not folder.is_dir():
            yield name, path
            return
        for file in files_under(folder):
            inner = posixpath.join(posixpath.dirname(name), file.relative_to(folder).as_posix())
            yield from _files(inner, file, zips, unread, depth + is_zip(path))
    except (OSError, RecursionError):
        unread.append(f"a folder in {printable(path.name)} could not be read")
    except ValueError as error:
        unread.append(str(error))


def _read(path: Path) -> tuple[bytes, list[Cell]]:
    if path.stat().st_size > MOST_MEGABYTES * 10**6:
        raise ValueError(f"it is over {MOST_MEGABYTES} MB. Clear its outputs")
    cells = cells_of(content := path.read_bytes())
    if len(cells) > MOST_CELLS:
        raise ValueError(f"it has over {MOST_CELLS:,} cells")
    return content, cells


def _is_as_released(content: bytes) -> bool:
    known = (hashes.cells for files in releases() for hashes in files.values())
    return hashes_of(".ipynb", content).cells in known


def _companions(name: str, cells: list[Cell], files: list[tuple[str, Path]]) -> dict[str, Path]:
    """Modules first, and then the smallest. Another notebook only if this one's code names it."""
    code = "\n".join(cell["source"] for cell in code_in(cells))
    wanted = {
        posixpath.relpath(f"/{other}", f"/{posixpath.dirname(name)}"): path
        for other, path in files
        if not is_notebook(path) or posixpath.basename(other) in code
    }
    sizes = {other: path.stat().st_size for other, path in wanted.items()}
    companions: dict[str, Path] = {}
    room = COMPANION_MEGABYTES * 10**6
    for other in sorted(wanted, key=lambda other: (not other.endswith(".py"), sizes[other])):
        if sizes[other] <= room and len(companions) < MOST_COMPANIONS:
            companions[other] = wanted[other]
            room -= sizes[other]
    return companions


def _lessons_in(file_name: str, cells: list[Cell]) -> list[Lesson]:
    """Each lesson that the notebook may answer for: a learner's own can hold work on several."""
    main = identify(file_name, cells)
    names = names_checked(cells)
    defined = set()
    if not (main and {cell["id"] for cell in cells} & {cell["id"] for cell in main.cells}):
        for cell in code_in(cells):
            for quoted, function in QUOTED_OR_DEFINED.findall(cell["source"]):
                names.add(quoted)
                defined.add(function)
    return [
        lesson
        for lesson in lessons()
        if (main and lesson.path == main.path)
        or any(s.name in names or (not main and s.variable in defined) for s in lesson.exercises)
    ]
