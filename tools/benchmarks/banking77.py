"""The text template on Banking77, which is not kept here: FOLDER holds train.csv and test.csv."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from nbformat.v4 import new_code_cell

from tools.benchmarks.lessons import cost_of
from tools.own_data import lesson_with

DRAWS = 5
QUEUED = 200


def run(scratch: Path, labelled: pd.DataFrame, new: pd.DataFrame, pretrained: bool) -> pd.DataFrame:
    """The template's predictions for `new`, with its winner and its cost in `attrs`."""
    labelled.to_csv(scratch / "train.csv", index=False)
    new.to_csv(scratch / "new.csv", index=False)
    (scratch / "out.csv").unlink(missing_ok=True)
    files = {"path": "train.csv", "new_path": "new.csv", "output_path": "out.csv"}
    notebook = lesson_with(
        "templates/text", text_column="text", target="category", pretrained=pretrained, **files
    )
    notebook.cells.append(new_code_cell("Path('winner').write_text(kind)"))
    cost = cost_of(notebook, scratch)
    answers = pd.read_csv(scratch / "out.csv")
    answers.attrs = {"winner": (scratch / "winner").read_text(), "cost": cost}
    return answers


def accuracy(answers: pd.DataFrame) -> float:
    return np.mean(answers["predicted"].str.lower() == answers["category"].str.lower())


def report(name: str, runs: list[pd.DataFrame]) -> None:
    scores = [accuracy(answers) for answers in runs]
    spread = f" ({min(scores):.1%} to {max(scores):.1%})" if len(runs) > 1 else ""
    winners = "; ".join(sorted({answers.attrs["winner"] for answers in runs}))
    turned_away = np.mean([answers["none of these"].mean() for answers in runs])
    seconds = np.mean([answers.attrs["cost"].seconds for answers in runs])
    peak = max(answers.attrs["cost"].peak for answers in runs)
    cells = [name, f"{np.mean(scores):.1%}{spread}", winners, f"{turned_away:.1%}"]
    print("|", " | ".join(cells), f"| {seconds:.0f} | {peak:,.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    train, test = (pd.read_csv(folder / f"{part}.csv") for part in ("train", "test"))
    draws = [train.groupby("category").sample(10, random_state=seed) for seed in range(DRAWS)]
    print("| Labels | Accuracy | Winner | None of these | Seconds | Peak MB |")
    print("|---|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for pretrained in (True, False):
            remark = "" if pretrained else ", `pretrained = False`"
            report(f"Ten a class{remark}", [run(scratch, few, test, pretrained) for few in draws])
            first_ten = train.groupby("category").head(10)
            report(f"Each class's first ten{remark}", [run(scratch, first_ten, test, pretrained)])
            report(f"All{remark}", [run(scratch, train, test, pretrained)])

        by_queue, by_chance = [], []
        for seed, few in enumerate(draws[:3]):
            rest = train.drop(few.index).reset_index(drop=True)
            queued = rest[run(scratch, few, rest, True)["label next"] <= QUEUED]
            by_queue.append(run(scratch, pd.concat([few, queued]), test, True))
            drawn = rest.sample(QUEUED, random_state=seed)
            by_chance.append(run(scratch, pd.concat([few, drawn]), test, True))
        report(f"Ten a class, and the first {QUEUED} of `label next`", by_queue)
        report(f"Ten a class, and {QUEUED} at random", by_chance)


if __name__ == "__main__":
    main()
