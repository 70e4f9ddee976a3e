"""The explaining template's own cells, run in this process, which is quicker than a kernel."""

import io
import warnings
from contextlib import redirect_stdout
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit

from tools.own_data import lesson_with

PLAIN = {"target": "y", "positive": 1, "predictors": None}


def explain(folder, table, until="report", **settings):
    """Its variables after the cell `until`, and in `said` all that it printed, on one line."""
    if isinstance(table, pd.DataFrame):
        table.to_csv(folder / "mine.csv", index=False)
        table = folder / "mine.csv"
    names, printed = {}, io.StringIO()
    with redirect_stdout(printed), warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        for cell in lesson_with("templates/explain", path=table, **PLAIN | settings).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
            if cell.id == until:
                break
    plt.close("all")
    if "ratios" in names:
        names["of"] = names["ratios"].set_index("term")
    return SimpleNamespace(**names, said=" ".join(printed.getvalue().split()))


def patients(rows=400, seed=0):
    rng = np.random.default_rng(seed)
    age, smoker = rng.integers(30, 80, rows), rng.integers(0, 2, rows)
    ward = rng.choice(["east", "north", "west"], rows)
    y = rng.random(rows) < expit(0.04 * (age - 60) + 0.8 * smoker - 0.7 * (ward == "west"))
    return pd.DataFrame({"age": age, "smoker": smoker, "ward": ward, "y": y.astype(int)})
