"""What lesson 10's explorer gives to the model, and shows of its answer."""

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression

from helpers import explore
from tests.helpers.explore.hands import (
    axis_names,
    bars,
    drag,
    in_view,
    lines,
    notches,
    press,
    send,
    titles,
    values,
)
from tests.helpers.explore.handwriting import written

X = np.random.default_rng(0).random((2, 64)) / 2
P = np.array([0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.6, 0.08, 0.04])


@pytest.fixture
def explorer():
    def probabilities(pictures):
        seen[:] = pictures.reshape(8, 8)
        return P[None]

    seen = np.zeros((8, 8))
    explorer = explore.digit(X, [4, 9], probabilities)
    explorer.seen = seen
    return explorer


def test_the_model_is_given_what_is_shown_and_its_answer_is_drawn(explorer):
    picture, chart = explorer._figure.axes
    np.testing.assert_allclose(explorer.seen.ravel(), X[0])
    said = titles(explorer, row=1, shift=2, ink=0.5)
    assert said == "true label 9 | answer 7, with probability 0.60"
    expected = np.c_[np.zeros((8, 2)), X[1].reshape(8, 8)[:, :6]] / 2
    np.testing.assert_allclose(explorer.seen, expected)
    np.testing.assert_allclose(picture.collections[0].get_array(), expected)
    assert (picture.collections[0].get_clim(), picture.axis()) == ((0, 1), (0, 8, 8, 0))
    ends, _ = bars(chart)
    assert ends.tolist() == [[[digit, 0], [digit, p]] for digit, p in enumerate(P)]
    assert in_view(chart, [(0, 0), (9, 1)])
    assert axis_names(explorer) == [("column", "row"), ("digit", "probability")]
    assert notches(explorer, "row") == {"1": 0, "2": 1, "blank": -1}
    assert {-2, -1, 0, 1, 2} <= set(notches(explorer, "shift")) and 0 in notches(explorer, "ink")


def test_half_a_shift_shares_ink_between_neighbours(explorer):
    titles(explorer, shift=-0.5)
    given = np.c_[X[0].reshape(8, 8), np.zeros(8)]
    np.testing.assert_allclose(explorer.seen, (given[:, :-1] + given[:, 1:]) / 2)


def test_a_stroke_inks_every_pixel_along_it_whichever_frames_are_dropped(explorer):
    send(explorer, 0, [(1.5, 0.5)], pressed=True)
    assert explorer.seen[0, 1] > 0.9
    send(explorer, 0, [(6.5, 0.5), (6.5, 3.5)])
    send(explorer, 0, [(6.5, 6.5)], released=True)
    expected = np.zeros((8, 8), dtype=bool)
    expected[0, 1:7] = expected[:7, 6] = True
    np.testing.assert_array_equal(explorer.seen > 0.5, expected)
    assert explorer.seen[expected].min() > 0.9 and explorer.seen[2:, :5].max() < 0.5


def test_ink_lands_under_the_pointer_on_an_example_and_is_gone_from_the_next(explorer):
    titles(explorer, shift=1, ink=0)
    assert drag(explorer, (3.5, 5.5)).startswith("true label 4, with your ink |")
    assert np.argwhere(explorer.seen > 0.5).tolist() == [[5, 3]]
    assert explorer.seen[0, 1] == pytest.approx(X[0, 0])
    assert titles(explorer, row=1, shift=0).startswith("true label 9 |")
    np.testing.assert_allclose(explorer.seen.ravel(), X[1])


def test_with_no_ink_there_is_no_answer(explorer):
    assert titles(explorer, shift=1, ink=0) == "true label 4 | no ink, so no answer"
    drag(explorer, (3, 3))
    assert press(explorer, "Clear") == "draw here | no ink, so no answer"
    assert values(explorer) == {"row": -1, "shift": 0, "ink": 1}
    assert not explorer._figure.axes[1].collections


def write(explorer, strokes):
    press(explorer, "Clear")
    return [drag(explorer, *stroke) for stroke in strokes][-1]


@pytest.mark.parametrize(("corner", "size"), [((0.5, 0.5), (1, 2)), ((1, 4), (6, 3.5))])
def test_a_drawing_fills_the_middle_as_the_datas_digits_do_until_shifted(explorer, corner, size):
    (stroke,) = written(0, corner, size)
    write(explorer, [stroke])
    centred = explorer.seen.copy()
    assert np.flatnonzero(centred.max(axis=0) > 0.6).tolist() == [2, 3, 4, 5]
    assert centred.max(axis=1).min() > 0.6 and centred[3:5, 3:5].max() < 0.1
    (trail,) = lines(explorer._figure.axes[0])
    np.testing.assert_allclose(trail[-len(stroke) :], stroke)
    titles(explorer, shift=1)
    np.testing.assert_allclose(explorer.seen[:, 1:], centred[:, :-1])


@pytest.mark.parametrize(
    ("stroke", "rows", "columns"),
    [([(1, 1)], 2, 2), ([(1, 1), (1.1, 3)], 8, 2), ([(1, 7), (7, 7.1)], 2, 6)],
    ids=["dot", "upright", "dash"],
)
def test_a_thin_mark_stays_thin(explorer, stroke, rows, columns):
    write(explorer, [stroke])
    assert (explorer.seen.any(axis=1).sum(), explorer.seen.any(axis=0).sum()) == (rows, columns)


def test_small_digits_in_a_corner_are_read():
    pixels, labels = load_digits(return_X_y=True)
    model = LogisticRegression(solver="newton-cholesky").fit(pixels / 16, labels)
    explorer = explore.digit(X, [4, 9], model.predict_proba)
    for digit in range(10):
        assert f"answer {digit}," in write(explorer, written(digit, (5, 0.5), (1.8, 3)))
