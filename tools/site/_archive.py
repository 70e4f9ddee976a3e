"""The whole course as one download, which pip can install."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from log_odds.classroom.course.files import FIRST_LESSON
from log_odds.classroom.course.files import PATTERNS as COURSE_PATTERNS
from tools.site._templates import render

ROOT = Path(__file__).parents[2]
ARCHIVE = "log-odds.zip"
README = "log-odds/README.md"
# Named in full, so that a table or a model that someone left beside a lesson is not published.
PATTERNS = [
    *("CHANGELOG.md", "LICENSE", "pyproject.toml", "requirements.txt", "setup.py"),
    *("data/__init__.py", "data/banking77.npz", "docs/*.png", "helpers/**/*.*", "log_odds/**/*.*"),
    "log_odds/classroom/grading/run_autograder",
]


def write_archive(folder: Path) -> None:
    paths = {path for pattern in [*PATTERNS, *COURSE_PATTERNS] for path in ROOT.glob(pattern)}
    with ZipFile(folder / ARCHIVE, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        # The repository's README is for a clone, which has a Makefile and the tests.
        archive.writestr(README, render("archive_readme.md", first=FIRST_LESSON) + "\n")
        archive.getinfo(README).external_attr = 0o100644 << 16  # Or it would unpack as private.
        for name in sorted(path.relative_to(ROOT) for path in paths):
            if not any(part.startswith((".", "__pycache__")) for part in name.parts):
                archive.write(ROOT / name, "log-odds" / name)
