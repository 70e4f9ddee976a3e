"""The explorers of lessons 01 to 03, against scores and losses worked out here."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from helpers import datasets, explore
from tests.helpers.explore.hands import (
    BLUE,
    ORANGE,
    axis_names,
    dots,
    drag,
    in_view,
    is_shaded,
    labels,
    lines,
    notches,
    notes,
    send,
    titles,
    values,
)

X, y = datasets.ten_points()
GOOD = X @ [0.5, 1] - 3


def model(explorer):
    w1, w2, b = values(explorer).values()
    return np.array([w1, w2]), b


def knobs(explorer):
    return lines(explorer._figure.axes[0], marker="s")[0].copy()


def by_class(ax):
    places = np.empty((10, 2))
    places[y == 0], places[y == 1] = dots(ax, BLUE), dots(ax, ORANGE)
    return places


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({}, "3 of 10 wrong (ringed)"),
        ({"w1": 0.5}, "0 of 10 wrong (ringed)"),
        ({"w1": -1, "w2": -2, "b": 6}, "10 of 10 wrong (ringed)"),
        ({"w1": 0, "w2": 0, "b": 0}, "5 of 10 wrong (ringed); no line, as every score equals b"),
    ],
)
def test_the_line_explorer_scores_rings_and_shades(settings, said):
    explorer = explore.line(X, y)
    assert titles(explorer, **settings) == said
    (ax,), (w, b) = explorer._figure.axes, model(explorer)
    z = X @ w + b
    assert [float(note) for note in notes(ax)] == pytest.approx(z, abs=0.005)
    np.testing.assert_array_equal(lines(ax, marker="o")[0], X[(z > 0) != y])
    assert [is_shaded(ax, point) for point in X] == list(z > 0)
    np.testing.assert_array_equal(by_class(ax), X)


@pytest.mark.parametrize("make", [explore.line, explore.losses])
def test_every_value_that_a_lesson_asks_for_is_a_notch(make):
    explorer = make(X, y)
    assert {-9, -6, -3, -1, 0, 6} <= set(notches(explorer, "b"))
    for weight in ("w1", "w2"):
        assert {-2, -1, 0, 0.5, 0.6, 1, 1.5, 2, 3} <= set(notches(explorer, weight))
    assert [control.description for control in explorer._controls.values()] == ["w₁", "w₂", "b"]


@pytest.mark.parametrize("make", [explore.line, explore.losses])
def test_a_drag_away_from_the_knobs_slides_the_line_under_the_pointer(make):
    explorer = make(X, y)
    assert drag(explorer, (1, 1), (0, 0), (2, 3)).startswith("0 of 10 wrong")
    assert values(explorer) == {"w1": 1, "w2": 1, "b": -5}
    np.testing.assert_allclose(knobs(explorer).sum(axis=1), 5)
    assert in_view(explorer._figure.axes[0], knobs(explorer))


@pytest.mark.parametrize("seed", range(6))
def test_a_knob_turns_the_line_about_the_other_and_keeps_its_sides_and_its_steepness(seed):
    rng, explorer = np.random.default_rng(seed), explore.line(X, y)
    titles(
        explorer, **dict(zip(values(explorer), (-1) ** seed * np.array([1, 1, -3]), strict=True))
    )
    (before, _), (held, pivot) = model(explorer), knobs(explorer)[:: 1 if seed < 3 else -1]
    to = held + rng.uniform(-0.9, 0.9, 2)
    send(explorer, 0, [held + 0.1], pressed=True)
    for released, slack in [(False, 1e-9), (True, 0.25)]:
        send(explorer, 0, [to], released=released)
        (w, b), places = model(explorer), knobs(explorer)[:: 1 if seed < 3 else -1]
        np.testing.assert_allclose(places, [to, pivot], atol=slack)
        np.testing.assert_allclose(places @ w + b, 0, atol=1e-9)
        assert np.linalg.norm(w) == pytest.approx(2**0.5, abs=slack / 5) and w @ before > 0
    assert all(value in notches(explorer, name) for name, value in values(explorer).items())


def test_a_line_that_needs_more_than_the_sliders_hold_is_scaled_down():
    explorer = explore.line(X, y)
    titles(explorer, w1=3, w2=3)
    drag(explorer, (4, 4))
    assert values(explorer) == {"w1": 1.25, "w2": 1.25, "b": -10}


def test_drags_that_could_make_no_line_change_nothing():
    explorer = explore.line(X, y)
    drag(explorer, *knobs(explorer))
    assert values(explorer) == {"w1": 1, "w2": 1, "b": -3}
    titles(explorer, w1=0, w2=0)
    drag(explorer, (1, 1), (2, 2))
    assert values(explorer) == {"w1": 0, "w2": 0, "b": -3}


@pytest.mark.parametrize(("scale", "wrong"), [(0, 5), (0.25, 0), (1, 0), (3, 0)])
def test_scaling_moves_the_probabilities_and_not_the_line(scale, wrong):
    explorer = explore.confidence(X, y, np.array([0.5, 1]), -3)
    assert values(explorer) == {"scale": 1}
    said = f"p beside each point; {wrong} of 10 wrong | w and b multiplied by {scale}"
    assert titles(explorer, scale=scale) == said
    (plane, curve), p = explorer._figure.axes, 1 / (1 + np.exp(-scale * GOOD))
    assert [float(note) for note in notes(plane)] == pytest.approx(p, abs=0.005)
    np.testing.assert_allclose(lines(plane)[0] @ [0.5, 1], 3)
    np.testing.assert_allclose(by_class(curve), np.c_[GOOD, p])
    across, up = lines(curve)[0].T
    np.testing.assert_allclose(up, 1 / (1 + np.exp(-scale * across)))
    assert in_view(curve, by_class(curve))
    assert axis_names(explorer)[1] == ("score before scaling", "p")


@pytest.mark.parametrize(("b", "beyond"), [(-3, ""), (2, " (1 off the chart)")])
def test_each_point_sits_on_the_loss_curve_at_its_margin(b, beyond):
    explorer, z = explore.losses(X, y), GOOD + 3 + b
    p = 1 / (1 + np.exp(-z))
    assert titles(explorer, w1=0.5, b=b).endswith(f"| mean loss {log_loss(y, p):.3f}{beyond}")
    (plane, curve), each = explorer._figure.axes, -np.log(np.where(y, p, 1 - p))
    assert [float(note) for note in notes(plane)] == pytest.approx(each, abs=0.005)
    np.testing.assert_allclose(by_class(curve), np.c_[z * (2 * y - 1), each])
    margin, loss = lines(curve)[0].T
    np.testing.assert_allclose(loss, np.log(1 + np.exp(-margin)))
    assert (margin[0], margin[-1]) == (-8, 8)
    assert axis_names(explorer)[1] == (
        "margin: the score towards the true class",
        "loss of one point",
    )


@pytest.mark.parametrize(("row", "to"), [(0, (2, -6)), (3, (1, 7.5))])
def test_a_point_dragged_across_has_its_loss_and_scikit_learns_best_fit(row, to):
    explorer, moved = explore.outlier(X, y, [0.5, 1], -3), X.copy()
    plane, curve = explorer._figure.axes
    assert list(labels(plane)) == ["fixed line", "class 1", "class 0"]
    drag(explorer, X[1], (0, 0))  # It goes home when another is taken.
    send(explorer, 0, [X[row], to], pressed=True)
    said, moved[row] = titles(explorer), to

    best = LogisticRegression(C=np.inf, tol=1e-10).fit(moved, y)
    p, margin = (
        1 / (1 + np.exp(3 - moved @ [0.5, 1])),
        (moved[row] @ [0.5, 1] - 3) * (2 * y[row] - 1),
    )
    loss, lowest = np.log(1 + np.exp(-margin)), log_loss(y, best.predict_proba(moved))
    assert said == (
        f"mean loss: fixed line {log_loss(y, p):.3f}, best fit {lowest:.3f}"
        f" | this point: margin {margin:+.2f}, loss {loss:.2f}"
    )
    np.testing.assert_allclose(by_class(plane), moved)
    np.testing.assert_allclose(lines(plane, label="fixed line")[0] @ [0.5, 1], 3)
    ends = lines(plane, linestyle="--")[0]
    np.testing.assert_allclose(best.decision_function(ends), 0, atol=1e-4)
    assert plane.texts[0].get_position() == tuple(ends[ends[:, 1].argmin()])
    np.testing.assert_allclose(lines(plane, marker="o")[0], [to])
    np.testing.assert_allclose(lines(curve, marker="o")[0], [[margin, loss]])


def test_a_point_stays_in_the_picture_and_a_press_on_nothing_moves_none():
    explorer = explore.outlier(X, y, [0.5, 1], -3)
    plane, curve = explorer._figure.axes
    send(explorer, 0, [(5, -7)], pressed=True)
    assert values(explorer) == {"point": 0, "across": 0, "up": 0}
    assert "best fit 0.000" in titles(explorer)
    assert list(notches(explorer, "point").items())[-1] == ("10", 9)
    for pick, edge in [(min, plane.viewLim.min), (max, plane.viewLim.max)]:
        titles(explorer, **{name: pick(notches(explorer, name)) for name in ("across", "up")})
        np.testing.assert_allclose(by_class(plane)[0], edge)
        assert in_view(curve, by_class(curve))
