"""The templates on large generated files, beside the lessons that did their work (Linux)."""

import argparse
import io
import os
import subprocess
import tarfile
import tempfile
from pathlib import Path
from unittest.mock import patch

from log_odds.classroom.course.catalogue import NOTEBOOKS
from tools.benchmarks.lessons import cost_of
from tools.own_data import customers, lesson_with, messages

RELEASE = "56a2281"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--messages", type=int, nargs="*", default=[50_000, 5_000])
    parser.add_argument("--classes", type=int, nargs="*", default=[4, 50], help="for each of those")
    options = parser.parse_args()
    print("| File | Seconds | Against the release | Peak MB | Against the release |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        release = Path(scratch) / "release"
        path = Path(scratch) / "table.csv"
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=NOTEBOOKS.parent)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(release, filter="data")

        def side_by_side(name: str, template: str, lesson: str, **settings: object) -> None:
            name += f", {path.stat().st_size / 1e6:.0f} MB"
            # The release had no encoder, and these words mean nothing to one.
            no_encoder = {"pretrained": False} if template == "text" else {}
            new = lesson_with(f"templates/{template}", path=path, **settings, **no_encoder)
            old = lesson_with(lesson, release / "notebooks", path=path, **settings)
            now = cost_of(new, NOTEBOOKS / "templates")
            with patch.dict(os.environ, PYTHONPATH=str(release)):
                then = cost_of(old, release / "notebooks")
            seconds = f"{now.seconds:.0f} | {now.seconds / then.seconds:.2f}"
            print(
                f"| {name} | {seconds} | {now.peak:,.0f} | {now.peak / then.peak:.2f} |", flush=True
            )

        for rows in options.rows:
            customers(rows).to_csv(path, index=False)
            side_by_side(f"{rows:,} rows", "table", "12", target="left", positive="yes")
        for rows, classes in zip(options.messages, options.classes, strict=True):
            messages(rows, classes).to_csv(path, index=False)
            name = f"{rows:,} messages in {classes} classes"
            side_by_side(name, "text", "13", target="topic", text_column="text")


if __name__ == "__main__":
    main()
