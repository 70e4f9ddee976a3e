"""The `log-odds` command: copy the course to a folder, and open it in JupyterLab."""

import argparse
import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from log_odds.classroom.course.files import FIRST_LESSON
from log_odds.classroom.launcher.folder import MANIFEST, Changes, is_source, update_folder
from log_odds.classroom.launcher.progress import progress

FLAGS = {
    "--no-launch": "only copy",
    "--no-solutions": "make a handout, which stays one: no solutions, and no teacher's guide",
    "--newer": "put the newer version beside each file that you have edited",
    "--progress": "list the exercises passed and what comes next; copy and launch nothing",
}
COURSE_FOLDERS = {"data", "docs", "helpers", "hub", "log_odds", "notebooks", "tests", "tools"}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="log-odds",
        description="Copy the Log Odds course to a folder, and open it in JupyterLab. Run again, "
        "it updates the files that you have not edited, and never changes those that you have.",
        epilog="Any other option, such as --port 8904 or --no-browser, goes to JupyterLab.",
    )
    parser.add_argument("folder", nargs="?", help="default: the course you are in, or ./log-odds")
    for flag, meaning in FLAGS.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    ours, for_lab = _separate(parser, sys.argv[1:] if arguments is None else arguments)
    options = parser.parse_args(ours)
    given = options.folder or _course_around(Path.cwd()) or "log-odds"
    folder = named = Path(given).expanduser().resolve()

    try:
        folder = _folder_meant(named, wants_another=options.no_solutions or options.progress)
        if folder != named:
            print(f"{named} is inside the course {folder}, which is used instead.")
        if options.progress:
            print(*progress(folder), sep="\n")
            return
        changes = update_folder(folder, handout=options.no_solutions, newer_beside=options.newer)
    except (OSError, ValueError) as error:
        action = "show progress in" if options.progress else "copy the course to"
        parser.exit(1, f"log-odds: cannot {action} {folder}: {error}\n")
    print(*_report(changes, folder), sep="\n", flush=True)
    if not options.no_launch:
        _launch(folder, for_lab)


def _folder_meant(named: Path, *, wants_another: bool) -> Path:
    """A second, blank course inside a learner's own would look as if their work were lost."""
    course = _course_around(named)
    if course is None or course == named:
        return named
    if named.name == course.name or named.relative_to(course).parts[0] in COURSE_FOLDERS:
        return course
    # Copies are made in a clone. A teacher's course may hold a handout, or a learner's work.
    return named if wants_another or is_source(course) else course


def _course_around(folder: Path) -> Path | None:
    for place in [folder, *folder.parents]:
        if os.path.isfile(place / MANIFEST) or os.path.isfile(place / FIRST_LESSON):
            return place
    return None


def _separate(
    parser: argparse.ArgumentParser, arguments: Sequence[str]
) -> tuple[list[str], list[str]]:
    """Our arguments, and JupyterLab's. A slip in one of our flags must not pass for one of its."""
    if not any(word.startswith("-") for word in parser.parse_known_args(arguments)[1]):
        return list(arguments), []

    from jupyterlab.labapp import LabApp  # Slow to import, and not needed for copying.

    ours = []
    for_lab = []
    words = iter(arguments)
    for word in words:
        name = word.lstrip("-").partition("=")[0] if word.startswith("-") else ""
        if name in LabApp.flags:
            for_lab.append(word)
        elif name in LabApp.aliases or "." in name:
            for_lab.append(word if "=" in word else f"{word}={next(words, '')}")
        else:
            ours.append(word)
    return ours, for_lab


def _report(changes: Changes, folder: Path) -> Iterator[str]:
    place = f"the handout {folder}" if changes.is_handout else folder
    yield f"Added {len(changes.added)} file(s) to {place}, and updated {len(changes.updated)}."
    lists = {
        "Updated, since you had not edited them:": changes.updated,
        "Your outputs are kept in:": changes.kept,
        "Removed, since a handout lacks them:": changes.removed,
        "Not for a handout, but left because they are not as we shipped them:": changes.exposed,
        "The newer versions of files that you have edited:": changes.beside,
        "You have edited these, so they are unchanged, but each has a newer version:": (
            changes.outdated
        ),
    }
    for heading, names in lists.items():
        if names:
            yield "\n  ".join([heading, *names])
    if changes.outdated:
        quoted = f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))
        yield f"To get it beside yours, run: log-odds {quoted} --newer"


def _launch(folder: Path, theirs: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    ours = {
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "--ServerApp.root_dir": str(folder),
    }
    given = {word.partition("=")[0] for word in theirs}
    flags = [f"{name}={value}" for name, value in ours.items() if name not in given]
    # Jupyter refuses to start as root, the only user in many containers, unless told to.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--allow-root")
    LabApp.launch_instance(argv=[*flags, *theirs])
