"""The options that the grading commands share."""

from argparse import ArgumentParser
from pathlib import Path

from log_odds.classroom.course.catalogue import Lesson, lessons


def add_only_option(parser: ArgumentParser, required: bool = False) -> None:
    labels = [lesson.label for lesson in lessons()]
    meaning = "the lessons and projects that are set, as in --only 04 05 project1"
    if not required:
        meaning += "; default: all"
    parser.add_argument(
        "--only", nargs="+", choices=labels, required=required, metavar="LESSON", help=meaning
    )


def chosen_lessons(only: list[str] | None) -> list[Lesson]:
    return [lesson for lesson in lessons() if not only or lesson.label in only]


def user_path(text: str) -> Path:
    return Path(text).expanduser()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def points(text: str) -> float:
    if not 0 < float(text) < 10**4:
        raise ValueError
    return float(text)
