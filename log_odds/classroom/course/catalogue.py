"""The course's notebooks, and what each lesson and project says of itself."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from log_odds.classroom.course.cells import Cell, cells_of, checks_in, code_in
from log_odds.classroom.course.files import COURSE

NOTEBOOKS = COURSE / "notebooks"
CORE = "core"
ROUTES = ["statistics", "machine learning", "language"]
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)
PROJECT_FOLLOWS = re.compile(r"Before this: \[(\d\d)")


class ExerciseCell(NamedTuple):
    """An exercise's name for `check`, the variable that holds its answer, and its cell's id."""

    name: str
    variable: str
    cell_id: str


class Contents(NamedTuple):
    """A lesson in the tables of contents. All but `minutes` are in its first cell's metadata."""

    minutes: str
    question: str
    builds: str
    needs: str
    afterwards: str
    routes: list[str]


@dataclass(frozen=True)
class Lesson:
    """A lesson or a project. `path` is within the course."""

    path: str
    cells: list[Cell]
    exercises: list[ExerciseCell]

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem

    @property
    def title(self) -> str:
        return self.cells[0]["source"].splitlines()[0].removeprefix("# ")

    @property
    def label(self) -> str:
        """As in "04" and "project1"."""
        number = self.stem.partition("_")[0]
        return f"project{number}" if self.is_project else number

    @property
    def is_project(self) -> bool:
        return "/projects/" in self.path

    @cached_property
    def contents(self) -> Contents:
        """A project has none."""
        first = self.cells[0]
        minutes = re.search(r"Allow (\d+) minutes", first["source"])
        if not minutes or "contents" not in first["metadata"]:
            needed = '"Allow N minutes" and `contents` metadata'
            raise ValueError(f"{self.file_name} must open with {needed}.")
        contents = Contents(minutes[1], **first["metadata"]["contents"])
        if not contents.routes or set(contents.routes) - {CORE, *ROUTES}:
            raise ValueError(f"{self.file_name}'s routes must be among {[CORE, *ROUTES]}.")
        return contents

    def heading_of(self, name: str) -> str:
        """The heading under which the exercise is set, as in "Exercise 2: find the bug"."""
        cell_id = next(exercise.cell_id for exercise in self.exercises if exercise.name == name)
        before = takewhile(lambda cell: cell["id"] != cell_id, self.cells)
        text = "\n".join(cell["source"] for cell in before if cell["cell_type"] == "markdown")
        return HEADING.findall(text)[-1].replace("`", "")


def notebooks_in(folder: str, course: Path = COURSE) -> list[Path]:
    """The folder is "projects", "templates" or "solutions", or "." for the lessons."""
    return sorted((course / "notebooks" / folder).glob("*.ipynb"))


def all_notebooks(course: Path = COURSE) -> list[Path]:
    folders = [".", "projects", "templates", "solutions"]
    return [path for folder in folders for path in notebooks_in(folder, course)]


def solution_to(path: Path) -> Path:
    notebooks = path.parents[1] if path.parent.name == "projects" else path.parent
    return notebooks / "solutions" / path.name


@cache
def lessons(course: Path = COURSE) -> list[Lesson]:
    """In the order in which they are taken, with each project after the lesson that it needs."""

    def place(lesson: Lesson) -> str:
        follows = PROJECT_FOLLOWS.search(lesson.cells[-1]["source"])
        return follows[1] + lesson.label if follows else lesson.label

    paths = [*notebooks_in(".", course), *notebooks_in("projects", course)]
    return sorted((_read(path, course) for path in paths), key=place)


def by_route(course: Path = COURSE) -> dict[str, list[Lesson]]:
    """The core's lessons, and then each route's. A lesson may be on more than one."""
    taught = [lesson for lesson in lessons(course) if not lesson.is_project]
    return {
        route: [lesson for lesson in taught if route in lesson.contents.routes]
        for route in [CORE, *ROUTES]
    }


def _read(path: Path, course: Path) -> Lesson:
    cells = cells_of(path.read_bytes())
    exercises = [
        ExerciseCell(call.name, call.variable, cell["id"])
        for cell in code_in(cells)
        for call in checks_in(cell["source"])
    ]
    return Lesson(path.relative_to(course).as_posix(), cells, exercises)
