"""Check a file of answers, and print each verdict beside the fault that its writer intended."""

import argparse
import linecache
import math
import tomllib
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.frameworks import load_keras
from helpers.logistic import sigmoid
from log_odds.checker.judge import judge
from log_odds.checker.tasks import TASKS
from log_odds.checker.tasks.project3 import SYMBOLS

ANSWERS = Path(__file__).with_name("answers.toml")
IN_THE_NOTEBOOK: dict[str, Any] = {
    "__name__": "__main__",
    **{"math": math, "np": np, "pd": pd, "warnings": warnings},
    **{"Counter": Counter, "sigmoid": sigmoid, "SYMBOLS": SYMBOLS},
}


def read_answers(path: Path = ANSWERS) -> list[dict[str, Any]]:
    return tomllib.loads(path.read_text(encoding="utf-8"))["answer"]


def run_as_cell(code: str) -> Any:
    """What `code` binds to `answer`. Its source stays readable, as a notebook cell's does."""
    names = dict(IN_THE_NOTEBOOK)
    if "tf." in code or "keras." in code:
        names["tf"], names["keras"] = load_keras()
    cell = f"<cell {hash(code)}>"
    linecache.cache[cell] = len(code), None, code.splitlines(keepends=True), cell
    exec(compile(code, cell, "exec"), names)
    return names["answer"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path, default=ANSWERS)
    tally: Counter[str] = Counter()
    for number, entry in enumerate(read_answers(parser.parse_args().path), start=1):
        verdict = judge(TASKS[entry["exercise"]], run_as_cell(entry["code"]))
        kind = "right" if entry["right"] else "wrong"
        outcome = f"{kind} answer: {verdict.status}"
        if verdict.cause:
            outcome += ", with a cause"
        tally[outcome] += 1
        print(
            f"{number}. {entry['exercise']}, {outcome}\nintended: {entry['fault']}\n{verdict!r}\n"
        )
    for outcome, count in sorted(tally.items()):
        print(f"{count:4}  {outcome}")


if __name__ == "__main__":
    main()
