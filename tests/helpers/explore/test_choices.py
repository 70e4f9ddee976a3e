"""The explorers of lessons 08, 09 and 11, against counts made by hand."""

import numpy as np
import pytest

from helpers import explore
from tests.helpers.explore.hands import (
    BLUE,
    ORANGE,
    axis_names,
    bars,
    dots,
    in_view,
    labels,
    lines,
    notches,
    notes,
    titles,
    values,
)


def test_a_penalty_shows_its_own_weights_and_losses():
    weights = np.array([[9, -8, -7], [3, -2, 0], [0.5, 0.2, 0.1]])
    losses = {"training": [0.1, 0.2, 0.3], "held out": [0.9, 0.4, 0.5]}
    explorer = explore.penalty(np.array([0.1, 1, 10]), weights, losses)
    left, right = explorer._figure.axes
    assert titles(explorer) == "1 of 3 weights are negative | training 0.200, held out 0.400"
    assert notches(explorer, "index") == {"0.1": 0, "1": 1, "10": 2}
    titles(explorer, index=0)
    ends, colours = bars(left)
    assert ends.tolist() == [[[1, 0], [1, 9]], [[2, 0], [2, -8]], [[3, 0], [3, -7]]]
    assert colours == [ORANGE, BLUE, BLUE] and in_view(left, ends[:, 1])
    assert lines(right, label="held out")[0].tolist() == [[0.1, 0.9], [1, 0.4], [10, 0.5]]
    assert lines(right)[-1][:, 0].tolist() == [0.1, 0.1]
    assert axis_names(explorer) == [
        ("feature", "weight (log scale beyond ±1)"),
        ("penalty", "loss"),
    ]
    assert (left.get_yscale(), right.get_xscale()) == ("symlog", "log")


Y = np.array([0, 0, 0, 0, 0, 0, 1, 1, 1, 1])
P = np.array([0.05, 0.1, 0.3, 0.5, 0.6, 0.9, 0.2, 0.5, 0.7, 0.95])


@pytest.mark.parametrize(
    ("ratio", "threshold", "alarms", "misses", "cost", "no_model", "theory"),
    [
        (1, 0.5, 2, 2, 0.4, 0.4, 0.5),
        (9, 0.25, 4, 1, 3.7, 0.4, 0.9),
        (0.25, 0.75, 1, 3, 0.325, 0.15, 0.2),
        (4, 1, 0, 4, 0.4, 0.4, 0.8),
    ],
)
def test_costs_count_each_kind_of_error_at_its_own_price(
    ratio, threshold, alarms, misses, cost, no_model, theory
):
    explorer = explore.costs(Y, P)
    assert values(explorer) == {"ratio": 1, "threshold": 0.5}
    said = titles(explorer, ratio=ratio, threshold=threshold)
    assert said == f"{alarms} false positives, {misses} false negatives | mean cost {cost:.3f}"
    spread, curve = explorer._figure.axes
    relative, best, pointer = lines(curve)
    assert dict(relative.tolist())[threshold] == pytest.approx(cost / no_model)
    assert (best[0, 0], notes(curve)) == (theory, [f"theory: {theory:.2f}"])
    assert curve.texts[0].get_position()[0] == theory
    assert pointer[0, 0] == lines(spread)[0][0, 0] == threshold


def test_costs_draw_each_point_at_its_probability_beside_its_class():
    explorer = explore.costs(Y, P)
    spread = explorer._figure.axes[0]
    for label, colour in enumerate([BLUE, ORANGE]):
        across, up = dots(spread, colour).T
        assert across.tolist() == P[label == Y].tolist() and np.all(abs(up - label) < 0.4)
    assert axis_names(explorer) == [
        ("p", "true class"),
        ("threshold", "cost, relative to no model"),
    ]
    assert notches(explorer, "threshold") == [n / 100 for n in range(101)]
    assert all(float(name) == ratio for name, ratio in notches(explorer, "ratio").items())


def test_costs_count_every_point_though_they_draw_a_few_thousand():
    explorer = explore.costs(np.repeat(Y, 1_000), np.repeat(P, 1_000))
    assert titles(explorer).startswith("2,000 false positives, 2,000 false negatives")
    assert 1_000 <= len(dots(explorer._figure.axes[0], BLUE)) <= 1_800


def test_training_size_sets_two_models_against_each_other():
    rng = np.random.default_rng(0)
    y, z = np.arange(700) % 2, rng.normal(size=(4, 700)) + np.arange(700) % 2
    explorer = explore.training_size(y, {20: {"A": z[0], "B": z[1]}, 2_000: {"A": z[2], "B": z[3]}})
    assert titles(explorer).endswith("trained on 2,000")
    wrong = [np.mean((scores > 0) != y) for scores in z]
    assert titles(explorer, size=20) == f"wrong: A {wrong[0]:.1%}, B {wrong[1]:.1%} | trained on 20"
    plane, diagram = explorer._figure.axes
    np.testing.assert_array_equal(dots(plane, ORANGE), z[:2, 1:600:2].T)
    assert axis_names(explorer)[0] == ("A score", "B score")
    groups = np.argsort(z[1]).reshape(10, 70)
    expected = np.c_[(1 / (1 + np.exp(-z[1])))[groups].mean(axis=1), y[groups].mean(axis=1)]
    np.testing.assert_allclose(lines(diagram, label="B")[0], expected)
    assert in_view(diagram, [(0, 0), (1, 1)]) and in_view(plane, z[:2].T)
    assert [*labels(plane), *labels(diagram)] == ["class 1", "class 0", "perfect", "A", "B"]
