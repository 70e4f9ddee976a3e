"""The explorers of lessons 04 and 05, against a descent and losses written out here."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs

from helpers import explore
from tests.helpers.explore.hands import (
    ORANGE,
    axis_names,
    dots,
    in_view,
    is_shaded,
    lines,
    notches,
    press,
    send,
    titles,
    values,
)

X, y = make_blobs(n_samples=60, centers=2, random_state=0)


def p_of(model):
    return 1 / (1 + np.exp(-X @ model[:2] - model[2]))


def loss(model):
    return -np.mean(np.log(np.where(y, p_of(model), 1 - p_of(model))))


def descend(rate, start=(0, 0, 0), steps=300):
    path = [np.array(start, dtype=float)]
    for _ in range(steps):
        residual = p_of(path[-1]) - y
        path.append(path[-1] - rate * np.append(X.T @ residual / 60, residual.mean()))
    return np.array(path)


PATHS = {rate: descend(rate) for rate in (0.01, 1, 0.1)}
BEST = PATHS[1][-1]


def assert_shows_model(plane, model):
    assert plane.get_title() == f"{np.sum((p_of(model) > 0.5) != y)} of 60 wrong"
    assert [is_shaded(plane, point) for point in X] == list(p_of(model) > 0.5)
    np.testing.assert_array_equal(dots(plane, ORANGE), X[y == 1])


def assert_shows_run(explorer, path):
    plane, surface, curve = explorer._figure.axes
    steps, heights = lines(curve)[0].T
    assert (steps[0], steps[-1]) == (0, len(path) - 1)
    visited = path[steps.astype(int)]
    np.testing.assert_allclose(heights, [loss(model) for model in visited])
    _, trail, start = lines(surface)
    np.testing.assert_allclose(trail, visited[:, 1:])
    np.testing.assert_allclose(start, path[:1, 1:])
    assert in_view(curve, lines(curve)[0]) and in_view(surface, trail)
    assert_shows_model(plane, path[-1])
    said = f"w₂ = {path[-1, 1]:.2f}, b = {path[-1, 2]:.2f} | loss {loss(path[-1]):.4f}"
    assert titles(explorer).endswith(said)


@pytest.fixture
def descent():
    return explore.descent(X, y, PATHS)


def test_descent_replays_the_paths_that_it_is_given(descent):
    assert list(notches(descent, "step").values()) == [0, 1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300]
    assert_shows_run(descent, PATHS[1])
    titles(descent, rate=0.01, step=20)
    assert_shows_run(descent, PATHS[0.01][:21])
    assert axis_names(descent)[1:] == [("$w_2$", "$b$"), ("step", "loss (log scale)")]
    assert descent._figure.axes[2].get_yscale() == "log"

    by_other_means = PATHS[1][::-1]
    assert_shows_run(explore.descent(X, y, {0.5: by_other_means}), by_other_means)


def test_the_map_has_true_contours_and_a_cross_at_the_best_runs_end(descent):
    surface = descent._figure.axes[1]
    assert lines(surface, marker="+")[0].tolist() == [list(BEST[1:])]
    contours = surface.collections[0]
    assert loss(BEST) < contours.levels[0] < 1.2 * loss(BEST)
    for level, path in zip(contours.levels, contours.get_paths(), strict=True):
        heights = [loss([BEST[0], *place]) for place in path.vertices[::10]]
        assert heights == pytest.approx([level] * len(heights), rel=0.03)


def test_a_press_on_the_map_starts_a_descent_there_in_brief_until_it_is_let_go(descent):
    titles(descent, rate=0.1)
    send(descent, 1, [(0, 0.5)], pressed=True)
    send(descent, 1, [(-1, 1), (-2.5, 3)])
    assert_shows_run(descent, descend(0.1, start=(BEST[0], -2.5, 3), steps=100))
    send(descent, 1, [(-2.45, 3)], released=True)
    assert_shows_run(descent, descend(0.1, start=(round(BEST[0] * 5) / 5, -2.4, 3)))
    press(descent, "Start as before")
    assert_shows_run(descent, PATHS[0.1])


def test_the_sliders_can_start_a_descent_too(descent):
    titles(descent, step=5, w1=0.5, w2=-1, b=2)
    assert_shows_run(descent, descend(1, start=(0.5, -1, 2), steps=5))
    assert all(0 in notches(descent, name) for name in ("w1", "w2", "b"))


def test_epochs_show_each_model_and_the_losses_so_far():
    path = PATHS[0.1][:60:10]
    explorer = explore.epochs(X, y, path)
    assert values(explorer) == {"epoch": 3}
    plane, curve = explorer._figure.axes
    for epoch in (1, 5):
        assert titles(explorer, epoch=epoch).endswith(f"| loss {loss(path[epoch]):.4f}")
        assert_shows_model(plane, path[epoch])
        whole, so_far = lines(curve)
        np.testing.assert_allclose(whole, list(enumerate(map(loss, path))))
        np.testing.assert_array_equal(so_far, whole[: epoch + 1])
    assert (axis_names(explorer)[1], curve.get_yscale()) == (("epoch", "loss (log scale)"), "log")
    assert values(explore.epochs(X, y, path[:2])) == {"epoch": 1}
