"""Lesson 07 and the templates as a learner changes them, for tests and benchmarks."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd

from helpers.logistic import sigmoid
from log_odds.classroom.course.catalogue import NOTEBOOKS


def lesson_with(
    name: str, folder: Path = NOTEBOOKS, /, **settings: object
) -> nbformat.NotebookNode:
    """A lesson by its number, or a template by its name, with only its settings changed."""
    notebook = nbformat.read(next(folder.glob(f"{name}*.ipynb")), as_version=4)
    cell = next(cell for cell in notebook.cells if "\noutput_path = " in cell.source)
    for setting, value in settings.items():
        line = f"{setting} = {str(value) if isinstance(value, Path) else value!r}"
        before, after = re.split(rf"(?m)^{setting} = .*$", cell.source)
        cell.source = before + line + after
    return notebook


def customers(rows: int, seed: int = 0) -> pd.DataFrame:
    """A generated table of 30 columns, with each kind of trouble that the lesson has to meet."""
    rng = np.random.default_rng(seed)
    numbers = rng.normal(size=(rows, 17)).round(3)
    plan = rng.choice(["basic", " Basic", "gold", "GOLD"], rows)
    left = rng.random(rows) < sigmoid(2 * numbers[:, 0] - (np.char.lower(plan) == "gold") - 2.5)
    numbers[rng.random(numbers.shape) < 0.03] = np.nan
    names = [r"cost $ \x (US$)", *(f"measure {number}" for number in range(16))]
    return pd.DataFrame(numbers, columns=names).assign(
        row=np.arange(rows),
        email=[f"=user{number}@example.org" for number in range(rows)],
        country="uk",
        plan=plan,
        town=[f"town {number}" for number in rng.zipf(1.5, rows)],
        joined=pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, rows), "D"),
        region=rng.integers(1, 5, rows),
        **{f"kind {number}": rng.choice(list("abcde"), rows) for number in range(4)},
        refund=np.where(left & (rng.random(rows) < 0.95), "paid", "none"),
        left=np.where(left, rng.choice(["Yes", "yes "], rows), rng.choice(["No", "NO"], rows)),
    )


def messages(rows: int, topics: int = 4, seed: int = 0) -> pd.DataFrame:
    """Generated texts of 25 nonsense words, about one in ten of which belongs to the topic."""
    rng = np.random.default_rng(seed)
    letters = np.random.default_rng(0).choice(list("abcdefghijklmnopqrstuvwxyz"), (30_000, 6))
    vocabulary = np.array(["".join(word) for word in letters])
    topic = rng.integers(topics, size=rows)
    ranks = rng.zipf(1.2, (rows, 25))
    telling = 20_000 + 200 * topic[:, None] + ranks % 200
    words = vocabulary[np.where(rng.random(ranks.shape) < 0.1, telling, ranks % 20_000)]
    return pd.DataFrame({"text": map(" ".join, words), "topic": [f"Topic {k}" for k in topic]})
