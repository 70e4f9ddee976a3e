"""The files that the course ships."""

import re
from pathlib import Path

import helpers.data

# The notebooks and docs lie beside the data, both in a checkout and in an installed wheel.
COURSE = Path(helpers.data.__file__).parent.parent
PATTERNS = [
    "notebooks/*.ipynb",
    "notebooks/projects/*.ipynb",
    "notebooks/solutions/*.ipynb",
    "notebooks/templates/*.ipynb",
    "data/*.csv",
    "data/*.md",
    "docs/*.md",
]
FIRST_LESSON = "notebooks/00_start_here.ipynb"
PACKAGES = [Path(helpers.__file__).parent, Path(__file__).parents[2]]
LOCAL_LINK = re.compile(r"\[([^][\n]*)\]\([^):]*\.(?:ipynb|md)(?:#[^)]*)?\)")


def course_files() -> dict[str, bytes]:
    paths = [path for pattern in PATTERNS for path in sorted(COURSE.glob(pattern))]
    return {path.relative_to(COURSE).as_posix(): path.read_bytes() for path in paths}


def without_local_links(markdown: str) -> str:
    """For a lesson that leaves the course's folder, where such links would lead nowhere."""
    return LOCAL_LINK.sub(r"\1", markdown)
