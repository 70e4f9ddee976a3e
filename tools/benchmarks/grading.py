"""Grade a generated class, with the sandbox and without it."""

import random
import tempfile
import time
from pathlib import Path

import pandas as pd
from nbformat.v4 import new_code_cell

from log_odds.classroom.grading.command import main as log_odds_grade
from tools.benchmarks.verdicts import read_answers
from tools.submissions import answered, hand_in, right_cells

LEARNERS = 20
LABELS = ["01", "02", "03", "04", "05", "06"]


def make_class(folder: Path) -> dict[tuple[str, str], int]:
    """Return the mark that each learner should get for each exercise."""
    rng = random.Random(0)
    deserved = {}
    wrong = {entry["exercise"]: entry["code"] for entry in read_answers() if not entry["right"]}
    for number in range(LEARNERS):
        for label in LABELS:
            sources = right_cells(label)
            for name in sources:
                is_right = name not in wrong or rng.random() < 0.75
                deserved[f"learner {number}", name] = int(is_right)
                if not is_right:
                    sources[name] = f'{wrong[name]}\ncheck("{name}", answer)'
            notebook = answered(label, **sources)
            # No two notebooks are alike, since the grader would run those only once.
            notebook.cells[-1].source += f"\n\nLearner {number}"
            if number % 10 == 0 and label == "04":
                notebook.cells.insert(1, new_code_cell("while True: pass"))
            hand_in(folder / f"learner {number}", label, notebook)
    return deserved


def graded(folder: Path, *flags: str) -> tuple[float, pd.DataFrame]:
    with tempfile.TemporaryDirectory() as scratch:
        output = f"{scratch}/grades.csv"
        start = time.perf_counter()
        only = ["--only", *LABELS]
        log_odds_grade([str(folder), "--output", output, "--seed", "0", *only, *flags])
        return time.perf_counter() - start, pd.read_csv(output, index_col="learner")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        deserved = make_class(Path(scratch))
        runs = {
            "confined": graded(Path(scratch)),
            "unconfined": graded(Path(scratch), "--unconfined"),
        }
    print(f"{LEARNERS} learners, {len(LABELS)} lessons each, {len(deserved):,} marks")
    for way, (seconds, grades) in runs.items():
        unjust = [place for place, mark in deserved.items() if grades.at[place] != mark]
        print(f"{way}: {seconds:.0f} s, with {len(unjust)} mark(s) not as deserved", *unjust)
    print(f"The sandbox against none: {runs['confined'][0] / runs['unconfined'][0]:.2f}")


if __name__ == "__main__":
    main()
