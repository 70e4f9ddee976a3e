"""What the name of a downloaded file or folder says about who handed it in."""

import os
import posixpath
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from log_odds.classroom.course.catalogue import lessons
from log_odds.classroom.grading.download import printable

GRADESCOPE_LIST = "submission_metadata.yml"
CANVAS_FILE = r"_(?:(?P<serial>\d+)_(?P<file>.+\.\w+)|(?:link|text)\.html)"
NAMING = [
    ("Moodle", r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),
    ("Blackboard", r"(?P<id>.+_.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"),
    (
        "Brightspace",
        r"(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<when>[^-]*\d{4}[^-]*?)(?: - (?P<file>.+))?",
    ),
    ("Canvas", rf"(?:LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+){CANVAS_FILE}"),
    ("Canvas", rf"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+){CANVAS_FILE}"),
]
# What people call their work, rather than themselves.
IMPERSONAL = r"""(hw|homework|assignment|lab|lesson|project|exercise|week|part|attempt|version|v
    |copy|untitled|draft|final|scratch|old|new|work|notebook|template|solution|submission
    |log.?odds|course)s?[ _-]?(\d\d?)?"""


@dataclass(frozen=True)
class Sender:
    """`system` named the file, and `id` is that system's. Both are empty if a person named it."""

    name: str = field(compare=False)
    system: str = ""
    id: str = ""
    own_name: str = ""  # All that tells two senders apart, where there is no id.
    aliases: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Entry:
    """A file or folder of one sender's, and what they called it."""

    sender: Sender
    path: Path
    file_name: str


def named_by_system(paths: list[Path], canvas_ids: set[str]) -> dict[Path, Entry]:
    """Those of one folder's `paths` that a learning platform has named."""
    found = {}
    for path in paths:
        for system, pattern in NAMING:
            match = re.fullmatch(pattern, printable(path.name))
            if match and (system != "Canvas" or path.is_file()):
                found[path] = system, match.groupdict("")
                break

    # Canvas's form is one that a person can hit on, as in hw_1_1001_ann.ipynb. But its ids are not
    # small, and it gives each file a number of its own.
    serials = Counter(parts.get("serial") for _, parts in found.values())
    entries = {}
    for path, (system, parts) in found.items():
        if system == "Canvas" and parts["id"] not in canvas_ids and parts["name"] != "anon":
            is_repeated = parts["serial"] and serials[parts["serial"]] > 1
            if len(parts["id"]) < 3 or is_repeated or not personal_words(parts["name"]):
                continue
        name = f"anon_{parts['id']}" if parts.get("name") == "anon" else parts.get("name", "")
        # Each attempt is a folder, so that its notebook finds the modules that came with it.
        file_name = posixpath.join(parts.get("when", ""), parts["file"] or path.name)
        entries[path] = Entry(Sender(name, system, parts["id"]), path, file_name)
    return _with_blackboard_names(entries)


def named_by_person(path: Path) -> Entry:
    name = printable(path.name)
    if not path.is_dir():
        stem = re.sub(r"(\.ipynb)?\.\w+$", "", name, flags=re.IGNORECASE)
        name = _lesson_names().sub("", stem).strip(" _-") or stem
    return Entry(Sender(name, own_name=name), path, path.name)


def listed_by_gradescope(folder: Path) -> list[Entry]:
    """A group's submission has an entry for each of its members."""
    import yaml

    try:
        # This loader builds only text, lists and dictionaries, whatever Ruby's tags ask for.
        listed = yaml.load((folder / GRADESCOPE_LIST).read_bytes(), yaml.BaseLoader)
        return [
            Entry(_submitter(person), path, "")
            for path in sorted(folder.iterdir())
            if path.name in listed
            for person in listed[path.name][":submitters"]
        ]
    except (yaml.YAMLError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{GRADESCOPE_LIST} is damaged. Export the submissions again.") from None


def words_of(text: str) -> list[str]:
    """Runs of letters or of digits, without case, accents or leading zeros."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return [word.lstrip("0") or word for word in re.findall(r"[^\W\d_]+|\d+", plain.casefold())]


def personal_words(name: str) -> list[str]:
    """The words of a file's name that could be a person's name or id."""
    labels = "|".join(lesson.label for lesson in lessons())
    pattern = rf"(?<![^\W_])({IMPERSONAL}|{labels}|\(\d\))(?![^\W_])"
    return words_of(re.sub(pattern, " ", _lesson_names().sub(" ", name), flags=re.I | re.VERBOSE))


@cache
def _lesson_names() -> re.Pattern[str]:
    return re.compile("|".join(lesson.stem for lesson in lessons()))


def _submitter(person: dict[str, str]) -> Sender:
    sid = person.get(":sid", "")
    email = person.get(":email", "")
    return Sender(printable(person[":name"]), "Gradescope", sid or email, person[":name"], (email,))


def _with_blackboard_names(entries: dict[Path, Entry]) -> dict[Path, Entry]:
    """Its names run the assignment into the username, and either can hold an underscore."""
    ids = {entry.sender.id for entry in entries.values() if entry.sender.system == "Blackboard"}
    assignment = os.path.commonprefix(sorted(ids)).rpartition("_")[0] + "_"
    if any(re.match(r"\d\d?_", one.removeprefix(assignment)) for one in ids) or (
        ids and assignment == "_"
    ):
        raise ValueError("Blackboard's files are for several assignments. Grade one at a time.")
    for path, entry in entries.items():
        if entry.sender.system == "Blackboard":
            parts = entry.sender.id.split("_")
            endings = tuple("_".join(parts[start:]) for start in range(1, len(parts)))
            username = entry.sender.id.removeprefix(assignment)
            entries[path] = replace(
                entry, sender=Sender(username, "Blackboard", username, "", endings)
            )
    return entries
