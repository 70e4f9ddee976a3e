"""Find each learner's notebooks in a folder of submissions. No zip is ever unpacked to disk."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from helpers.classroom._course import FIRST_LESSON, prints_of, releases
from helpers.classroom._notebooks import Cell, Lesson, cells_of, is_solutions, lessons, lessons_in

MOST_MEGABYTES, MOST_FILES, MOST_CELLS = 200, 100, 2_000
CANVAS = re.compile(r"(.+?)_(?:LATE_|late_)?(\d+)_(?:\d+_.+\.\w+|(?:link|text)\.html)")
MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
IGNORED_FOLDERS = {"__MACOSX", "site-packages", "solutions"}
# zipfile raises RuntimeError for a password, and for a method of packing that it lacks.
UNREADABLE = (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Notebook:
    file_name: str
    lesson: Lesson
    cells: list[Cell]
    is_untouched: bool = False


@dataclass
class Submission:
    learner: str
    notebooks: list[Notebook] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    files_read: int = 0
    bytes_read: int = 0


def read_submissions(folder: Path) -> tuple[list[Submission], list[str]]:
    """The submissions in order of name, and the files that are nobody's."""
    if not folder.is_dir():
        advice = "Unpack it, and give the folder." if folder.exists() else "It does not exist."
        raise ValueError(f"{folder} is not a folder. {advice}")
    if (folder / FIRST_LESSON).exists():
        raise ValueError(
            f"{folder} is one copy of the course. Give a folder with one for each learner."
        )
    owners: dict[tuple[str, str], list[Path]] = {}
    strays = []
    for path in sorted(path for path in folder.iterdir() if not _is_ignored([path.name])):
        if owner := _owner(path):
            owners.setdefault(owner, []).append(path)
        else:
            strays.append(_printable(path.name))
    if not owners:
        raise ValueError(f"{folder} holds no learner's folder, zip or notebook.")

    namesakes = Counter(name for name, _ in owners)
    submissions = []
    for (name, number), paths in owners.items():
        submission = Submission(f"{name} ({number})" if namesakes[name] > 1 and number else name)
        for path in paths:
            for file in _files_under(path):
                _read(submission, file.name, partial(io.FileIO, file), zips_left=2)
        if not submission.notebooks:
            names = [_printable(f.name) for path in paths for f in _all_files(path)]
            submission.notes.append(
                f"no lesson or project was found in {', '.join(names[:5]) or 'an empty folder'}"
            )
        submissions.append(submission)
    return sorted(submissions, key=lambda submission: submission.learner.casefold()), strays


def _owner(path: Path) -> tuple[str, str] | None:
    """A name, and the number that tells two learners of one name apart."""
    name = _printable(path.name)
    if found := MOODLE.fullmatch(name) or (path.is_file() and CANVAS.fullmatch(name)):
        return found[1], found[2]
    if path.is_dir():
        return name, ""
    stem = _printable(path.stem)
    without_lesson = re.sub("|".join(lesson.stem for lesson in lessons()), "", stem).strip(" _-")
    return (without_lesson or stem, "") if _is_wanted(name) else None


def _printable(name: str) -> str:
    composed = unicodedata.normalize("NFC", name)
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)


def _is_wanted(name: str) -> bool:
    return name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt", ".zip"))


def _is_ignored(parts: list[str]) -> bool:
    hidden = (part.startswith(".") and part not in (".", "..") for part in parts)
    return any(hidden) or bool(IGNORED_FOLDERS.intersection(parts))


def _files_under(path: Path) -> Iterator[Path]:
    for file in _all_files(path):
        # A link could lead to another learner's work.
        if _is_wanted(file.name) and (file == path or not file.is_symlink()):
            yield file


def _all_files(path: Path) -> Iterator[Path]:
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and not _is_ignored([*file.relative_to(path).parts]):
            yield file


def _read(
    submission: Submission, name: str, opener: Callable[[], IO[bytes]], zips_left: int
) -> None:
    name, submission.files_read = _printable(name), submission.files_read + 1
    if submission.files_read > MOST_FILES:
        if submission.files_read == MOST_FILES + 1:
            submission.notes.append(f"only the first {MOST_FILES} notebooks and zips were read")
        return
    try:
        with opener() as file:
            if not name.lower().endswith(".zip"):
                _add_notebook(submission, name, _within_limit(submission, file))
                return
            if not zips_left:
                raise ValueError("it is a zip in a zip in a zip")
            # A zip on disk is read in place, so a large data file in it does no harm.
            source = file if zips_left == 2 else io.BytesIO(_within_limit(submission, file))
            with zipfile.ZipFile(source) as archive:
                for member in archive.infolist():
                    parts = PurePosixPath(member.filename.replace("\\", "/")).parts
                    if _is_wanted(member.filename) and not _is_ignored([*parts]):
                        _read(submission, parts[-1], partial(archive.open, member), zips_left - 1)
    except UNREADABLE as error:
        why = "it needs a password" if "password" in str(error) else error
        submission.notes.append(f"{name} could not be read: {why}")


def _within_limit(submission: Submission, file: IO[bytes]) -> bytes:
    content = file.read(max(0, MOST_MEGABYTES * 10**6 - submission.bytes_read) + 1)
    if submission.bytes_read + len(content) > MOST_MEGABYTES * 10**6:
        raise ValueError(f"it takes this learner past {MOST_MEGABYTES} MB. Clear its outputs")
    submission.bytes_read += len(content)
    return content


def _add_notebook(submission: Submission, name: str, content: bytes) -> None:
    cells: list[Cell] = [cell | {"outputs": []} for cell in cells_of(content)]
    if len(cells) > MOST_CELLS:
        raise ValueError(f"it has over {MOST_CELLS:,} cells")
    if is_solutions(cells):
        submission.notes.append(f"{name} is the course's own solutions, and was not marked")
    elif found := lessons_in(name, cells):
        prints = prints_of(".ipynb", content).cells
        is_untouched = any(prints == f[0] for r in releases().values() for f in r["files"].values())
        submission.notebooks.extend(Notebook(name, one, cells, is_untouched) for one in found)
    else:
        submission.notes.append(f"{name} is none of the lessons or projects")
