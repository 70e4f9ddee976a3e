"""Learners' copies of the lessons that took their own files, and the models that those saved."""

import joblib
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell
from sklearn.metrics.pairwise import cosine_similarity

from helpers.logistic import sigmoid
from helpers.tables import read_table
from tests.notebook_text import ROOT, printed
from tests.notebooks.variations.running import (
    code_cells,
    errors_in,
    from_the_settings,
    run_past_errors,
)
from tests.releases.release import run_python
from tools.own_data import customers, lesson_with, messages
from tools.refresh import execute

CUSTOMERS = {"path": "mine.csv", "target": "left", "positive": "yes"}


def copy_of(release, number, **settings):
    return lesson_with(number, release / "helpers/notebooks", **settings)


def test_a_model_saved_in_format_1_still_predicts():
    folder = ROOT / "tests/releases/saved_model_1"
    model = joblib.load(folder / "model.joblib")
    rows = read_table(folder / "predictions.csv", like=model[0].like_)
    expected = rows["P(left = yes)"].astype(float)
    np.testing.assert_allclose(model.predict_proba(rows)[:, 1], expected, atol=1e-5)


def test_a_text_model_that_was_saved_with_embeddings_still_predicts():
    folder = ROOT / "tests/releases/saved_text_model_1"
    model = joblib.load(folder / "model.joblib")
    then = pd.read_csv(folder / "predictions.csv")
    np.testing.assert_allclose(
        model.predict_proba(then["message"]), then.filter(like="P("), atol=1e-4
    )
    near = cosine_similarity(model[0].transform(then["message"]), model.centroids_).max(axis=1)
    assert (near < model.least_nearness_).tolist() == then["none of these"].tolist()


@pytest.mark.parametrize("settings", [{}, {"target": "kind 0", "positive": None}])
def test_a_model_saved_then_gives_the_same_probabilities(release, tmp_path, settings):
    """Among its columns are those that today's code would read or fold in another way."""
    rng = np.random.default_rng(0)
    table = customers(600).assign(remark=messages(600).text)
    table["version"] = rng.choice(["1.1", "1.10", "01", "1", "2e1", "beta", "next"], 600)
    table["at"] = table.joined.astype(str) + rng.choice([" 23:30-08:00", " 01:00+05:00"], 600)
    table["born"] = rng.choice(["25/03/55", "14/02/66", "23/11/91"], 600)
    table["share"] = rng.choice(["12%", "0.15", "9%"], 600)
    table["price"] = rng.choice(["1.200", "35.000", "950"], 600)
    table.to_csv(tmp_path / "mine.csv", index=False)
    table[:60].to_csv(tmp_path / "new.csv", index=False)
    settings = CUSTOMERS | {"categories": ["region"], "leave_out": ["refund"]} | settings
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(release))
        execute(copy_of(release, "12", **settings, model_path="model.joblib"), tmp_path)
    program = """
import joblib, numpy
from helpers.tables import read_table
model = joblib.load("model.joblib")
numpy.save("then.npy", model.predict_proba(read_table("new.csv", like=model[0].like_)))
"""
    run_python(release, program, cwd=tmp_path)

    model = joblib.load(tmp_path / "model.joblib")
    joblib.dump(model, tmp_path / "saved again.joblib")
    for one in (model, joblib.load(tmp_path / "saved again.joblib")):
        now = one.predict_proba(read_table(tmp_path / "new.csv", like=one[0].like_))
        np.testing.assert_allclose(now, np.load(tmp_path / "then.npy"), atol=1e-12)


def test_a_copy_learns_three_hundred_shops_and_fails_safely(release, tmp_path):
    rng = np.random.default_rng(0)
    shops = rng.integers(300, size=9_000)
    left = rng.random(9_000) < sigmoid(rng.normal(0, 1.7, 300)[shops])
    table = pd.DataFrame({"shop": [f"S{k}" for k in shops], "left": np.where(left, "yes", "no")})
    table.loc[:1, "left"] = None
    table.to_csv(tmp_path / "mine.csv", index=False)
    (tmp_path / "new.csv").write_text("who,shop\nAl,elsewhere\nBo,nowhere\n")
    notebook = copy_of(release, "12", **CUSTOMERS)
    good = [*code_cells(notebook), new_code_cell("mine = results['model']['AUC']")]
    files = {"new_path": "new.csv", "output_path": "out.csv"}
    bad = from_the_settings(copy_of(release, "12", **CUSTOMERS, **files))
    notebook.cells = [*good, *bad, new_code_cell("print(mine)")]
    run_past_errors(notebook, tmp_path)
    assert errors_in(good) == []
    assert "never saw" in errors_in(bad)[0].evalue
    assert float(printed(notebook.cells[-1])) > 0.78
    assert not (tmp_path / "out.csv").exists()
