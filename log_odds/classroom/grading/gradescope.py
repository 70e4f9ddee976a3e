"""The `log-odds-gradescope` command, which writes an autograder for Gradescope."""

import argparse
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from helpers.tables import require_new
from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.course.cells import code_in
from log_odds.classroom.course.files import COURSE, PACKAGES
from log_odds.classroom.course.handout import handout_files
from log_odds.classroom.grading.options import add_only_option, chosen_lessons, points, user_path
from log_odds.classroom.writing import write_whole

HERE = Path(__file__).parent
SCRIPTS = ["setup.sh", "run_autograder"]
KERAS = ("keras", "tensorflow")
NOT_FOR_MARKING = ("argon2", "ipykernel", "jupyterlab", "nbconvert")
FOR_MARKING = ["psutil", "py-landlock", "pyseccomp"]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="log-odds-gradescope", description="Write the zip for a Gradescope autograder."
    )
    parser.add_argument("zip", type=user_path, help="a new .zip file")
    add_only_option(parser, required=True)
    parser.add_argument("--points", type=points, help="for full marks; default: 1 an exercise")
    options = parser.parse_args(arguments)
    lessons = chosen_lessons(options.only)
    total = options.points or sum(len(lesson.exercises) for lesson in lessons)
    try:
        require_new(options.zip, ".zip")
        write_whole(options.zip, _zipped(dict(_files(lessons, total))))
    except (OSError, ValueError) as error:
        parser.exit(1, f"log-odds-gradescope: {error}\n")
    print(f"Wrote {options.zip}. In Gradescope, set the autograder's points to {total:g}.")
    if _needs_keras(lessons):
        print("Keras needs more than the usual 768 MB: give the container at least 2 GB.")


def _files(lessons: list[Lesson], total: float) -> Iterator[tuple[str, bytes]]:
    """The course goes in as its wheel would lay it out, less the solutions and the docs."""
    for name in SCRIPTS:
        yield name, (HERE / name).read_bytes().replace(b"\r\n", b"\n")
    settings = {
        "only": [lesson.label for lesson in lessons],
        "points": total,
        "gigabytes": 1.8 if _needs_keras(lessons) else 0.75,
    }
    yield "settings.json", json.dumps(settings).encode()
    yield "requirements.txt", "\n".join(_requirements(_needs_keras(lessons))).encode()
    yield "python-version", f"{sys.version_info.major}.{sys.version_info.minor}".encode()

    for package in PACKAGES:
        for path in sorted(package.rglob("*")):
            parts = path.relative_to(package).parts
            gives_answers = parts[0] in ("notebooks", "docs")
            if path.is_file() and not gives_answers and "__pycache__" not in parts:
                yield "/".join([package.name, *parts]), path.read_bytes()
    yield "helpers/data/__init__.py", (COURSE / "data/__init__.py").read_bytes()
    with_exercises = {lesson.path for lesson in chosen_lessons(None)}
    for name, content in handout_files().items():
        if name in with_exercises or name.startswith("data/"):
            yield f"helpers/{name}", content


def _needs_keras(lessons: list[Lesson]) -> bool:
    return any("keras" in cell["source"] for lesson in lessons for cell in code_in(lesson.cells))


def _requirements(with_keras: bool) -> Iterator[str]:
    """The versions that the teacher has, so that Gradescope marks as their own machine does."""
    declared = [line for line in metadata.requires("log-odds") or [] if "extra ==" not in line]
    for line in [*declared, *FOR_MARKING]:
        name = re.split(r"[^\w-]", line)[0]
        marker = line.partition(";")[2]
        if name.startswith(NOT_FOR_MARKING) or (name.startswith(KERAS) and not with_keras):
            continue
        try:
            pinned = f"{name}=={metadata.version(name)}"
            yield f"{pinned};{marker}" if marker else pinned
        except metadata.PackageNotFoundError:  # It is for another system than the teacher's.
            yield line


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
