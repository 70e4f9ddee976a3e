"""Decide whose each file is. Where that would take a guess, stop and say what is unclear."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from posixpath import split, splitext

from log_odds.classroom.course.files import FIRST_LESSON
from log_odds.classroom.grading.download import (
    CLASS_MEGABYTES,
    Zips,
    contents_of,
    is_notebook,
    is_zip,
    printable,
)
from log_odds.classroom.grading.gradebook import Gradebook, Person
from log_odds.classroom.grading.matching import matches
from log_odds.classroom.grading.senders import (
    GRADESCOPE_LIST,
    Entry,
    Sender,
    listed_by_gradescope,
    named_by_person,
    named_by_system,
    personal_words,
    words_of,
)
from log_odds.classroom.grading.submissions import Notebook, Submission, read_submission

MOST_DEPTH = 5  # Of folders around the learners' own.
MANY_COPIES = 3  # Under as many names, one lesson is hardly one learner's.
MOST_DOUBTS_SHOWN = 10
ASK_FOR_LIST = (
    "Give a class list with --gradebook, or a folder that holds one folder for each learner."
)


@dataclass
class Learner:
    """`person` is their row of the class list. One who handed in nothing has no `entries`."""

    name: str
    entries: list[Entry]
    submission: Submission
    person: Person | None = None


def find_learners(
    download: Path, zips: Zips, gradebook: Gradebook | None = None
) -> tuple[list[Learner], list[str]]:
    """The learners, in the order of the list or else of their names, and the files left over."""
    if not download.is_dir() and not is_zip(download):
        why = "is neither a folder nor a zip" if download.exists() else "does not exist"
        raise ValueError(f"{download} {why}.")
    folder = zips.opened(download, CLASS_MEGABYTES)
    if (folder / FIRST_LESSON).exists():
        raise ValueError(
            f"{download} is one copy of the course. Give a folder with one for each learner."
        )
    finder = _Finder(zips, gradebook)
    entries = finder.entries_in(folder, is_whole_download=True)
    if not entries:
        raise ValueError(f"{download} holds no learner's folder, zip or notebook.")
    learners = finder.learners_of(entries)
    if finder.doubts:
        shown = "".join(f"\n  {doubt}" for doubt in finder.doubts[:MOST_DOUBTS_SHOWN])
        advice = (
            "Put the right id in those names, and grade one assignment at a time."
            if gradebook
            else ASK_FOR_LIST
        )
        raise ValueError(f"Nothing was run, as it is not clear who is who.{shown}\n{advice}")
    if gradebook and not any(learner.person and learner.entries for learner in learners):
        raise ValueError(
            f"No file, such as {printable(entries[0].path.name)}, has the id or the name of "
            f"anybody in the class list, such as {gradebook.people[0]}. Is it this class's list? "
            "An anonymous download has no ids to match."
        )
    return learners, finder.strays


class _Finder:
    def __init__(self, zips: Zips, gradebook: Gradebook | None) -> None:
        self.zips = zips
        self.gradebook = gradebook
        self.doubts: list[str] = []
        self.strays: list[str] = []
        is_canvas = gradebook and gradebook.system == "Canvas"
        self.canvas_ids = {p.ids[0] for p in gradebook.people} if gradebook and is_canvas else set()
        self.notebooks_in = cache(self._notebooks_in)
        self.matches = cache(lambda sender: matches(gradebook, sender) if gradebook else [])

    def entries_in(self, folder: Path, is_whole_download: bool, depth: int = 0) -> list[Entry]:
        if (folder / GRADESCOPE_LIST).is_file():
            return listed_by_gradescope(folder)
        paths = contents_of(folder)
        by_system = self._named_by_system(paths)
        others = [named_by_person(path) for path in paths if path not in by_system]
        work = [entry for entry in others if _may_hold_work(entry.path)]
        senders = {entry.sender for entry in work}
        entries = list(by_system.values())
        for entry in others:
            is_alone = is_whole_download and not by_system and work == [entry]
            if entry not in work:
                if entry.sender in senders or self.matches(entry.sender):
                    entries.append(entry)
                else:
                    self.strays.append(printable(entry.path.name))
            elif depth < MOST_DEPTH and self._is_wrapper(entry, is_alone):
                entries += self.entries_in(self.zips.opened(entry.path), is_alone, depth + 1)
            else:
                entries.append(entry)
        return entries

    def learners_of(self, entries: list[Entry]) -> list[Learner]:
        listed: dict[Person, list[Entry]] = defaultdict(list)
        unlisted: dict[Sender, list[Entry]] = defaultdict(list)
        for entry in entries:
            people = self.matches(entry.sender)
            if len(people) > 1:
                could_be = " or ".join(map(str, people))
                self.doubts.append(f"{printable(entry.path.name)} could be {could_be}.")
            (listed[people[0]] if people else unlisted[entry.sender]).append(entry)
        for person, theirs in listed.items():
            ids = {(entry.sender.system, entry.sender.id) for entry in theirs if entry.sender.id}
            if len(ids) > len(dict(ids)):
                self.doubts.append(
                    f"Files with different ids all match {person}: {_names(theirs)}."
                )
        if not self.gradebook:
            self.doubts += _in_several_downloads(entries)
            self.doubts += [*self._could_be_one(unlisted), *self._could_be_many(unlisted)]

        people = self.gradebook.people if self.gradebook else []
        namesakes = Counter(person.name for person in people)
        namesakes.update(sender.name for sender in unlisted)
        learners = []
        for person in people:
            name = person.name if person.name and namesakes[person.name] == 1 else str(person)
            learners.append(self._learner(name, listed[person], person))
        for sender in sorted(unlisted, key=lambda sender: sender.name.casefold()):
            needs_id = namesakes[sender.name] > 1 and sender.id
            name = f"{sender.name} ({sender.id})" if needs_id else sender.name
            learners.append(self._learner(name, unlisted[sender], None))
        return learners

    def _learner(self, name: str, entries: list[Entry], person: Person | None) -> Learner:
        files = [(entry.file_name, entry.path) for entry in entries]
        submission = read_submission(files, self.zips) if files else Submission()
        return Learner(name, entries, submission, person)

    def _named_by_system(self, paths: list[Path]) -> dict[Path, Entry]:
        entries = named_by_system(paths, self.canvas_ids)
        senders = {entry.sender for entry in entries.values()}
        if len(senders) != 1 or len(entries) == 1:
            return entries
        # As in cs_101_1001_ann.ipynb and cs_101_1002_bo.ipynb, which are not one learner's.
        only = senders.pop()
        if only.system == "Canvas" and only.id not in self.canvas_ids:
            if self._most_copies(list(entries)) > 1:
                return {}
            if len({tuple(personal_words(_stem(e))) for e in entries.values()} - {()}) > 1:
                self.doubts.append(f"{_names(list(entries.values()))} may not be one learner's.")
        return entries

    def _is_wrapper(self, entry: Entry, is_alone: bool, depth: int = 0) -> bool:
        """Whether a folder or zip holds learners, rather than being one's own."""
        inside = self._inside(entry.path, is_alone)
        senders = {found.sender for found in self._named_by_system(inside).values()}
        if any(path.name == GRADESCOPE_LIST for path in inside) or len(senders) > 1:
            return True
        work = [named_by_person(path) for path in inside if _may_hold_work(path)]
        listed = {person for one in work for person in self.matches(one.sender)}
        if self.matches(entry.sender):
            return len(listed) > 1
        if listed or (is_alone and senders):
            return True
        if len(work) == 1 and depth < MOST_DEPTH and self._is_wrapper(work[0], is_alone, depth + 1):
            return True
        named = self._named_parts(entry.path)
        if not is_alone or len(named) < 2 or len(named) < len(self._with_lessons(work)):
            return False
        if self._most_copies(named) > 1 or not any(map(is_notebook, named)):
            return True
        self.doubts.append(
            f"{entry.sender.name} could be one learner's, or the class's. "
            "If it is the class's, give that folder itself."
        )
        return False

    def _inside(self, path: Path, is_alone: bool = False) -> list[Path]:
        try:
            folder = self.zips.opened(path, CLASS_MEGABYTES if is_alone else None)
            return contents_of(folder) if folder.is_dir() else []
        except (OSError, ValueError):  # Its learner's row will say so.
            return []

    def _with_lessons(self, entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if self.lessons_in(entry.path)]

    def _named_parts(self, path: Path) -> list[Path]:
        """What it holds that has a lesson in it, under what could be a person's name."""
        work = [named_by_person(part) for part in self._inside(path) if _may_hold_work(part)]
        named = [entry for entry in work if personal_words(entry.sender.name)]
        return [entry.path for entry in self._with_lessons(named)]

    def _notebooks_in(self, path: Path) -> list[Notebook]:
        return read_submission([(path.name, path)], self.zips).notebooks

    def lessons_in(self, path: Path) -> set[str]:
        return {notebook.lesson.label for notebook in self.notebooks_in(path)}

    def _most_copies(self, paths: list[Path]) -> int:
        copies = Counter(label for path in paths for label in self.lessons_in(path))
        return max(copies.values(), default=0)

    def _could_be_many(self, senders: dict[Sender, list[Entry]]) -> Iterator[str]:
        copies = {sender: self._most_names(theirs, splitext) for sender, theirs in senders.items()}
        all_have_copies = min(copies.values()) > 1
        for sender, count in copies.items():
            in_named_folders = self._most_names(senders[sender], split) > 1
            if not sender.system and (count >= MANY_COPIES or in_named_folders or all_have_copies):
                yield f"{sender.name} has one lesson under several names, like a class."

    def _most_names(self, entries: list[Entry], cut: Callable[[str], tuple[str, str]]) -> int:
        """Under how many people's names any one lesson may lie, by the first part of its path."""
        names = defaultdict(set)
        for notebook in (n for entry in entries for n in self.notebooks_in(entry.path)):
            names[notebook.lesson.label].add(tuple(personal_words(cut(notebook.place)[0])))
        return max((len(found - {()}) for found in names.values()), default=0)

    def _could_be_one(self, senders: dict[Sender, list[Entry]]) -> Iterator[str]:
        words = {sender: set(personal_words(sender.name)) for sender in senders}
        for first, second in combinations(senders, 2):
            if first.system and second.system:
                continue
            both = senders[first] + senders[second]
            is_same = words[first] == words[second]
            if first.system or second.system or words_of(first.name) == words_of(second.name):
                is_unclear = is_same
            elif all(entry.path.is_dir() for entry in both):
                is_unclear = is_same and self._are_halves(senders[first], senders[second])
            else:
                fewer, more = sorted([words[first], words[second]], key=len)
                shares_a_word = any(word.isalpha() for word in fewer & more)
                is_unclear = is_same or bool(fewer and fewer < more)
                is_unclear |= shares_a_word and self._are_halves(senders[first], senders[second])
            if is_unclear:
                yield f"{_names(both)} could be one learner's, or two."

    def _are_halves(self, first: list[Entry], second: list[Entry]) -> bool:
        """Whether each has lessons, and none that the other has."""
        one, other = (
            {n for e in half for n in self.lessons_in(e.path)} for half in (first, second)
        )
        return bool(one and other) and one.isdisjoint(other)


def _in_several_downloads(entries: list[Entry]) -> list[str]:
    """Moodle gives a learner a new number for each assignment."""
    namesakes = defaultdict(list)
    for entry in (entry for entry in entries if entry.sender.system == "Moodle"):
        namesakes[entry.sender.name].append(entry)
    return [
        f"{_names(same)} could be one learner's. Grade one assignment at a time."
        for same in namesakes.values()
        if len({e.sender.id for e in same}) > 1 and len({e.path.parent for e in same}) > 1
    ]


def _may_hold_work(path: Path) -> bool:
    return path.is_dir() or is_zip(path) or is_notebook(path)


def _stem(entry: Entry) -> str:
    """Without the number that Canvas adds to a name that it has seen before."""
    return re.sub(r"(-\d)?\.\w+$", "", entry.file_name) if is_notebook(entry.path) else ""


def _names(entries: list[Entry]) -> str:
    return " and ".join(printable(entry.path.name) for entry in entries[:4])
