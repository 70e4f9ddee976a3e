"""What lesson 10's explorer gives to the model, and shows of its answer."""

import numpy as np
import pytest

from helpers import explore
from tests.explore.hands import (
    axis_names,
    bars,
    drag,
    in_view,
    notches,
    press,
    send,
    titles,
    values,
)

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
    titles(explorer, shift=1, ink=0.2)
    assert press(explorer, "Clear").startswith("draw here |")
    assert values(explorer) == {"row": -1, "shift": 0, "ink": 1} and not explorer.seen.any()
    send(explorer, 0, [(1.5, 0.5)], pressed=True)
    assert explorer.seen[0, 1] > 0.9
    send(explorer, 0, [(6.5, 0.5), (6.5, 3.5)])
    send(explorer, 0, [(6.5, 6.5)], released=True)
    expected = np.zeros((8, 8), dtype=bool)
    expected[0, 1:7] = expected[:7, 6] = True
    np.testing.assert_array_equal(explorer.seen > 0.5, expected)
    assert explorer.seen[expected].min() > 0.9 and not explorer.seen[2:, :5].any()


def test_ink_lands_under_the_pointer_on_an_example_and_is_gone_from_the_next(explorer):
    titles(explorer, shift=1, ink=0)
    assert drag(explorer, (3.5, 5.5)).startswith("true label 4, with your ink |")
    assert np.argwhere(explorer.seen > 0.5).tolist() == [[5, 3]]
    assert explorer.seen[0, 1] == pytest.approx(X[0, 0])
    assert titles(explorer, row=1, shift=0).startswith("true label 9 |")
    np.testing.assert_allclose(explorer.seen.ravel(), X[1])
