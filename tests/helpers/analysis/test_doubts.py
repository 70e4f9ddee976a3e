import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.model_selection import StratifiedKFold

from helpers import analysis, datasets


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix])
def test_nearness_is_the_cosine_with_the_closest_mean(form):
    middles = analysis.centroids(form([[0.0, 2], [1, 0], [5, 0], [6, 6]]), list("baab"))
    np.testing.assert_allclose(middles.toarray(), [[3, 0], [3, 4]])
    near = analysis.nearness(form([[0.0, 7], [2, 0], [0, 0]]), middles)
    np.testing.assert_allclose(near, [0.8, 1, 0], atol=1e-6)


def test_about_one_new_question_in_twenty_is_turned_away():
    train, test = datasets.banking77()
    X, y = train.vectors[::3], train.y[::3]
    least = analysis.least_nearness(X, y, list(StratifiedKFold(5).split(X, y)))
    assert 0.03 < np.mean(analysis.nearness(test.vectors, analysis.centroids(X, y)) < least) < 0.06


def test_where_every_text_recurs_none_of_them_is_turned_away():
    X = np.tile(np.random.default_rng(0).normal(size=(2, 384)).astype(np.float32), (35, 1))
    y = np.arange(70) % 2
    least = analysis.least_nearness(X, y, list(StratifiedKFold(5).split(X, y)))
    assert (analysis.nearness(X, analysis.centroids(X, y)) >= least).all()


def test_the_classes_take_turns_and_copies_and_strangers_are_left_out():
    rows = {
        "sure of a": [0.9, 0.05, 0.05],
        "torn, a": [0.41, 0.4, 0.19],
        "less torn, a": [0.45, 0.4, 0.15],
        "fairly sure of c": [0.1, 0.3, 0.6],
        "Torn, a ": [0.41, 0.4, 0.19],
        "a stranger": [0.33, 0.34, 0.33],
    }
    texts = pd.Series(list(rows), index=range(10, 16))
    order = analysis.labelling_order(np.array([*rows.values()]), texts, texts == "a stranger")
    assert order.dropna().to_dict() == {10: 4, 11: 1, 12: 3, 13: 2}
    assert order.index.equals(texts.index)
