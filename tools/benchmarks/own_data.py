"""Lessons 12 and 13 on large generated files, beside lesson 12 as a release had it (Linux)."""

import argparse
import io
import os
import subprocess
import tarfile
import tempfile
from pathlib import Path
from unittest.mock import patch

from tools.benchmarks.lessons import HEADER, measure
from tools.own_data import customers, lesson_with, messages
from tools.refresh import NOTEBOOKS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--messages", type=int, nargs="*", default=[50_000])
    parser.add_argument("--release", default="d7f1e60", help="the commit to compare with")
    options = parser.parse_args()
    print(HEADER)
    with tempfile.TemporaryDirectory() as scratch:
        release, path = Path(scratch) / "release", Path(scratch) / "table.csv"
        archive = subprocess.check_output(["git", "archive", options.release], cwd=NOTEBOOKS.parent)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(release, filter="data")
        settings = {"path": path, "target": "left", "positive": "yes"}
        for rows in options.rows:
            customers(rows).to_csv(path, index=False)
            name = f"12, {rows:,} rows ({path.stat().st_size / 1e6:.0f} MB)"
            measure(name, lesson_with("12", NOTEBOOKS, **settings))
            with patch.dict(os.environ, PYTHONPATH=str(release)):
                measure("the same, released", lesson_with("12", release / "notebooks", **settings))
        for rows in options.messages:
            messages(rows).to_csv(path, index=False)
            name = f"{rows:,} messages ({path.stat().st_size / 1e6:.0f} MB)"
            measure(f"12, {name}", lesson_with(path=path, target="topic", positive=None))
            measure(f"13, {name}", lesson_with("13", path=path, target="topic", text_column="text"))


if __name__ == "__main__":
    main()
