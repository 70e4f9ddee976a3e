"""Bring a learner's folder up to date, and lose nothing of theirs."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from log_odds.classroom.course.files import COURSE, course_files
from log_odds.classroom.course.handout import FOR_TEACHERS, HANDOUT_MARK, handout_files
from log_odds.classroom.course.hashes import Hashes, hashes_of, releases
from log_odds.classroom.writing import write_whole

MANIFEST = ".log-odds.json"
MARKED = re.compile(rf'"{HANDOUT_MARK}": ?"(\w+)"'.encode())


@dataclass
class Changes:
    """Names within the folder.

    kept: where a replaced notebook went, if the learner had run it.
    outdated: edited files, of which there is a newer version.
    beside: those newer versions, when they were asked for.
    exposed: files that a handout should lack, but which hold something of the learner's.
    """

    is_handout: bool = False
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)
    exposed: list[str] = field(default_factory=list)


def update_folder(folder: Path, *, handout: bool = False, newer_beside: bool = False) -> Changes:
    if is_source(folder):
        if handout:
            raise ValueError("it is the course's own source. A handout needs another folder")
        return Changes()  # git keeps a clone up to date.
    whole_course = course_files()
    was_handout, given = _read_manifest(folder, whole_course)
    changes = Changes(handout or was_handout)
    wanted = handout_files() if changes.is_handout else whole_course

    for name, content in whole_course.items():
        path = folder / name
        shipped = [hashes_of(name, content), *_shipped_before(name, given)]
        if name in wanted:
            _update_file(folder, name, wanted[name], shipped, changes)
            if name in changes.outdated and newer_beside:
                changes.outdated.remove(name)
                changes.beside.append(_write_beside(folder, name, "new", wanted[name]))
            if name not in changes.outdated:
                given[name] = hashes_of(name, wanted[name])
        elif handout and path.is_file() and hashes_of(name, path.read_bytes()) in shipped:
            path.unlink()
            changes.removed.append(name)
    if handout:
        left = [path for name in FOR_TEACHERS for path in folder.glob(f"{name}*")]
        changes.exposed = sorted(path.relative_to(folder).as_posix() for path in left)
        solutions = folder / "notebooks/solutions"
        if solutions.is_dir() and not any(solutions.iterdir()):
            solutions.rmdir()

    files = {name: given[name] for name in wanted if name in given}
    manifest = json.dumps({"format": 1, "handout": changes.is_handout, "files": files}).encode()
    if not (folder / MANIFEST).is_file() or (folder / MANIFEST).read_bytes() != manifest:
        write_whole(folder / MANIFEST, manifest)
    return changes


def is_source(folder: Path) -> bool:
    """Whether this is a clone or the installed package, and not a copy for a learner."""
    return folder == COURSE or (folder / "helpers/course.mplstyle").is_file()


def _update_file(
    folder: Path, name: str, content: bytes, shipped: list[Hashes], changes: Changes
) -> None:
    """The last of `shipped` is the version that the learner's file began as."""
    path = folder / name
    new = hashes_of(name, content)
    if path.is_symlink() or path.is_dir():
        return
    # A folder with no record can hold an empty file, where its copying was stopped.
    if not path.exists() or not (theirs := path.read_bytes()):
        write_whole(path, content)
        changes.added.append(name)
        return
    now = hashes_of(name, theirs)
    if now == new or (now.cells == new.cells and now not in shipped):
        return
    if now.cells in {version.cells for version in shipped}:
        if now not in shipped:
            changes.kept.append(_write_beside(folder, name, "old", theirs))
        write_whole(path, content)
        changes.updated.append(name)
    elif shipped[-1].cells != new.cells:
        changes.outdated.append(name)


def _shipped_before(name: str, given: dict[str, Hashes]) -> Iterator[Hashes]:
    for files in [*releases(), given]:
        if name in files:
            yield files[name]


def _write_beside(folder: Path, name: str, word: str, content: bytes) -> str:
    for number in count(1):
        path = folder / name
        path = path.with_stem(f"{path.stem}.{word}{number if number > 1 else ''}")
        if not os.path.lexists(path):
            write_whole(path, content, like=folder / name)
        if path.is_file() and path.read_bytes() == content:
            break
    return path.relative_to(folder).as_posix()


def _read_manifest(folder: Path, names: Iterable[str]) -> tuple[bool, dict[str, Hashes]]:
    """Whether the folder is a handout, and the version of each file that it was last given."""
    path = folder / MANIFEST
    if not path.exists():
        # A hidden file is easily lost when a handout is zipped or copied.
        marks = {
            name: Hashes(found[1].decode(), "")
            for name in names
            if (folder / name).is_file() and (found := MARKED.search((folder / name).read_bytes()))
        }
        return bool(marks), marks
    try:
        manifest = json.loads(path.read_bytes())
        files = {name: Hashes(*pair) for name, pair in manifest["files"].items()}
        return manifest["handout"], files
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{MANIFEST} is damaged. Delete it, and it will be made again") from None
