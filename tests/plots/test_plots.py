import numpy as np
import pytest

from helpers import plots


def draw(ax, w, b):
    ax.axis((-2, 6, -1, 5))
    plots.boundary(w, b, ax=ax)
    ax.figure.canvas.draw()
    assert ax.axis() == (-2, 6, -1, 5)
    return ax.lines[-1].get_xydata()


def is_shaded(ax, point):
    return any(patch.get_path().contains_point(point) for patch in ax.patches)


@pytest.mark.parametrize("seed", range(20))
def test_the_line_scores_zero_and_the_positive_side_is_shaded(ax, seed):
    rng = np.random.default_rng(seed)
    w = rng.normal(size=2) * 10.0 ** rng.integers(-6, 6)
    b = -w @ rng.uniform(0, 4, 2)
    ends = draw(ax, w, b)
    assert len(ends) == 2
    np.testing.assert_allclose((ends @ w + b) / np.linalg.norm(w), 0, atol=1e-9)
    for point in rng.uniform([-2, -1], [6, 5], size=(20, 2)):
        assert is_shaded(ax, point) == (point @ w + b > 0)


def test_a_vertical_boundary(ax):
    assert sorted(draw(ax, [2, 0], -3).tolist()) == [[1.5, -1], [1.5, 5]]


@pytest.mark.parametrize(("b", "shaded"), [(1, True), (0, False), (-1, False)])
def test_zero_weights_draw_no_line(ax, b, shaded):
    assert len(draw(ax, [0, 0], b)) == 0
    assert is_shaded(ax, (1, 1)) == shaded


def test_classes_differ_in_shape_and_the_legend_agrees_with_the_labels(ax):
    plots.points([[0, 0], [1, 5]], [0, 1], names=["no", "yes"], ax=ax)
    drawn = {series.get_label(): series for series in ax.collections}
    assert drawn["yes"].get_offsets().tolist() == [[1, 5]]
    assert len(drawn["yes"].get_paths()[0]) != len(drawn["no"].get_paths()[0])


def test_dollar_signs_in_names_are_not_maths(ax):
    plots.bars([r"cost $ \oops (US$)"], {"weight": [1]}, ax=ax)
    ax.figure.canvas.draw()
    assert not ax.get_xticklabels()[0].get_parse_math()


def test_strips_put_each_score_by_its_class_and_the_unknown_in_order_between(ax):
    unknown = {"$high$": 4.0, "low": -2.0}
    plots.strips([-3, 5, -1], [0, 1, 0], names=["$a$", "b"], xlabel="z", unknown=unknown, ax=ax)
    zeros, ones = (marks.get_offsets() for marks in ax.collections[:2])
    assert (zeros[:, 0].tolist(), ones[:, 0].tolist()) == ([-3, -1], [5])
    (low_x, low_y), (high_x, high_y) = (text.get_position() for text in ax.texts)
    assert (low_x, high_x) == (-2, 4)
    assert zeros[:, 1].max() < low_y < high_y < ones[:, 1].min()
    assert not any(text.get_parse_math() for text in [*ax.texts, *ax.get_yticklabels()])


@pytest.mark.parametrize("setting", [{"yticks": [1, 2]}, {"xscale": "log"}])
def test_points_keep_ticks_that_were_already_chosen(ax, setting):
    ax.set(**setting)
    chosen = [type(axis.get_major_locator()) for axis in (ax.xaxis, ax.yaxis)]
    plots.points([[1, 1], [2, 2]], [0, 1], ax=ax)
    assert [type(axis.get_major_locator()) for axis in (ax.xaxis, ax.yaxis)] == chosen
