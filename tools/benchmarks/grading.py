"""Grade a generated class, beside the time to run one learner's lessons from top to bottom."""

import random
import tempfile
import time
from pathlib import Path

import pandas as pd

from helpers.classroom._grade import main as log_odds_grade
from tools.benchmarks.verdicts import read_answers
from tools.refresh import NOTEBOOKS, execute
from tools.submissions import answered, hand_in, right_cells, solved

LEARNERS, LABELS = 30, ["01", "02", "03", "04", "05", "06"]


def make_class(folder: Path) -> dict[tuple[str, str], int]:
    """Return the mark that each learner should get for each exercise."""
    rng, deserved = random.Random(0), {}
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
            # Learners also try things in a lesson's own cells, which then have to be run.
            rng.choice([c for c in notebook.cells if c.cell_type == "code"]).source += "\n# mine"
            if number % 10 == 0 and label == "04":
                notebook.cells[1].source += "\nwhile True: pass"
            hand_in(folder / f"learner {number}", label, notebook)
    return deserved


def main() -> None:
    start = time.perf_counter()
    for label in LABELS:
        execute(solved(label), NOTEBOOKS)
    whole = time.perf_counter() - start
    with tempfile.TemporaryDirectory() as scratch:
        deserved, start = make_class(Path(scratch, "in")), time.perf_counter()
        log_odds_grade([f"{scratch}/in", "--output", f"{scratch}/grades.csv", "--seed", "0"])
        seconds = time.perf_counter() - start
        grades = pd.read_csv(f"{scratch}/grades.csv", index_col="learner")
    unjust = [place for place, mark in deserved.items() if grades.at[place] != mark]
    print(f"{LEARNERS} learners, {len(LABELS)} lessons each: {seconds:.0f} s")
    print(f"One learner's lessons, run whole: {whole:.0f} s")
    print(f"Grading against running them all: {seconds / (whole * LEARNERS):.2f}")
    print(f"Marks that are not as deserved: {len(unjust)} of {len(deserved):,}", *unjust)


if __name__ == "__main__":
    main()
