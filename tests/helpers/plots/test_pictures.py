import io
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.special import expit

from helpers import plots
from tests.pictures import assert_looks_like, where_approved

DICE = np.random.RandomState(0)  # Its numbers are the same in every version of NumPy.
Y = np.arange(300) % 2
X = DICE.normal(size=(300, 2)) + 2.5 * Y[:, None]
Z = X.sum(axis=1) - 2.5
GRID = np.linspace(0, 1, 50)
PIXELS = DICE.normal(size=(6, 64))


def few_points():
    plots.points(X[:6], Y[:6], notes=list("abcdef"), wrong=[0, 0, 1, 0, 0, 0])
    plots.boundary([1, 1], -4, label="the line")


def many_points():
    plots.points(X, Y, names=["no", "yes"])
    plots.regions(lambda X: 4 - ((X - 2.5) ** 2).sum(axis=1))


def curves():
    close = {"low": GRID - 0.04, "middle": GRID, "high": GRID + 0.04}
    plots.curves(GRID, close | {"hidden": GRID + 9}, xlabel="x", ylabel="y", ylim=(-0.2, 1.6))
    plots.curves(GRID[::7], {"$x^3$": GRID[::7] ** 3}, marker="o")
    plt.fill_between(GRID, 1.3, 1.4 + GRID / 9, color="0.8", label="band")


DRAWINGS = {
    "few_points": few_points,
    "many_points": many_points,
    "curves": curves,
    "paired_bars": lambda: plots.bars(list("abc"), {"left": [3, 1, 1], "right": [1, 2, 3]}),
    "signed_bars": lambda: plots.bars(list("abc"), {"weight": [3, -1, 0.5]}, ylabel="weight"),
    "ranking": lambda: plots.ranking({"first": 2, "second": -1, "third": 0.5}, xlabel="weight"),
    "reliability": lambda: plots.reliability(Y, {"bold": expit(4 * Z), "timid": expit(Z / 2)}),
    "few_strips": lambda: plots.strips(
        Z[:30], Y[:30], names=["no", "yes"], xlabel="score", unknown={"a": 2, "b": -1}
    ),
    "many_strips": lambda: plots.strips(Z, Y, names=["no", "yes"], xlabel="score"),
    "grey_images": lambda: plots.images(abs(PIXELS[:5]), list("abcde"), "ink"),
    "signed_images": lambda: plots.images(PIXELS, list("abcdef"), "weight", signed=True),
}


@where_approved
@pytest.mark.parametrize("name", DRAWINGS)
def test_a_plot_looks_as_it_did_when_approved(name, tmp_path):
    plt.close("all")
    DRAWINGS[name]()
    plt.savefig(file := io.BytesIO())
    plt.close()
    assert_looks_like(Path(__file__).parent / f"approved/{name}.png", file.getvalue(), tmp_path)
