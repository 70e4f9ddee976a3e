"""The `log-odds-grade` command."""

import argparse
import io
import signal
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from joblib import cpu_count

from log_odds.classroom.grading.options import add_only_option, points, positive, user_path

NOT_ALL_MARKED = 3
INTERRUPTED = 130
TEACH_EXTRA = ["psutil", "yaml"]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if not all(map(find_spec, TEACH_EXTRA)):
        parser.exit(1, "log-odds-grade needs the teach extra. In a clone: pip install '.[teach]'\n")
    from log_odds.classroom.grading.whole_class import grade_class

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every name.
    # A closed terminal, or a shutdown, must end the learners' processes too.
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    usual = [ending for ending in endings if signal.getsignal(ending) == signal.SIG_DFL]
    try:
        for ending in usual:
            signal.signal(ending, signal.default_int_handler)
        with tempfile.TemporaryDirectory() as unpacked:
            is_complete = grade_class(options, Path(unpacked))
    except (OSError, ValueError) as error:
        parser.exit(1, f"log-odds-grade: {error}\n")
    except KeyboardInterrupt:
        advice = "The marks so far are kept: give the same command to carry on."
        parser.exit(INTERRUPTED, f"log-odds-grade: stopped. {advice}\n")
    finally:
        for ending in usual:
            signal.signal(ending, signal.SIG_DFL)
    if not is_complete:
        parser.exit(NOT_ALL_MARKED)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="log-odds-grade",
        description="Mark learners' notebooks in a sandbox, on cases that they have not seen.",
    )
    add = parser.add_argument
    add("submissions", type=user_path, help="the download, as a folder or a zip")
    add("--output", type=user_path, default="grades.csv", help="a new file; default: grades.csv")
    add_only_option(parser)
    add("--gradebook", type=user_path, help="a Canvas or Moodle export, or a list of names and ids")
    add("--assignment", help="which of a Canvas export's assignments the marks are for")
    add("--points", type=points, help="the points for full marks, if the gradebook does not say")
    add("--seed", help="any word or number, which chooses the cases; default: a random one")
    add("--jobs", type=positive, default=cpu_count(), help="notebooks at once; default: the cores")
    add("--timeout", type=positive, default=60, help="seconds for a statement; default: 60")
    add("--memory", type=positive, default=2, help="GB for a notebook; default: 2")
    add("--unconfined", action="store_true", help="run learners' code with all your rights")
    return parser
