"""The `log-odds` command: copy the course to a folder, and open it in JupyterLab."""

import argparse
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import helpers.data

# The notebooks and docs lie beside the data, both in a checkout and in an installed wheel.
COURSE = Path(helpers.data.__file__).parent.parent
PATTERNS = [
    "notebooks/*.ipynb",
    "notebooks/projects/*.ipynb",
    "notebooks/solutions/*.ipynb",
    "data/*.csv",
    "data/*.md",
    "docs/*.md",
]
FIRST_LESSON = "notebooks/00_start_here.ipynb"


def course_files() -> Iterator[Path]:
    for pattern in PATTERNS:
        yield from sorted(path.relative_to(COURSE) for path in COURSE.glob(pattern))


def copy_course(folder: Path) -> int:
    """Add the files that `folder` lacks, touch no other, and return how many were added."""
    missing = [name for name in course_files() if not os.path.lexists(folder / name)]
    for name in missing:
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        file = target.open("xb")
        try:
            with file:
                file.write((COURSE / name).read_bytes())
        except BaseException:
            target.unlink()  # Half a file would pass for the learner's own, and never be mended.
            raise
    return len(missing)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="log-odds",
        description="Copy the Log Odds course to a folder, and open it in JupyterLab. "
        "Files that are already there are never changed.",
    )
    parser.add_argument("folder", nargs="?", default="log-odds", help="default: ./log-odds")
    parser.add_argument("--no-launch", action="store_true", help="only copy")
    options = parser.parse_args(arguments)
    folder = Path(options.folder).expanduser().resolve()
    try:
        added = copy_course(folder)
    except OSError as error:
        parser.exit(1, f"log-odds: cannot copy the course to {folder}: {error}\n")
    print(f"Added {added} file(s) to {folder}, and changed none.", flush=True)
    if options.no_launch:
        return

    from jupyterlab.labapp import LabApp  # Slow to import, and not needed for copying.

    os.chdir(folder)
    flags = [f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}", "--ServerApp.root_dir=."]
    # Jupyter refuses to start as root, the only user in many containers, unless told to.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--allow-root")
    LabApp.launch_instance(argv=flags)
