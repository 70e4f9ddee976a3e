import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

from helpers import plots
from tests.helpers.explore.hands import BLUE, ORANGE, dots, is_shaded, lines, notes


def draw(ax, w, b):
    ax.axis((-2, 6, -1, 5))
    plots.boundary(w, b, ax=ax)
    ax.figure.canvas.draw()
    assert ax.axis() == (-2, 6, -1, 5)
    return ax.lines[-1].get_xydata()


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


def test_classes_differ_in_shape_and_are_named_by_their_labels(ax):
    plots.points([[0, 0], [1, 5]], [0, 1], names=["no", "yes"], ax=ax)
    drawn = {series.get_label(): series for series in ax.collections}
    assert drawn["yes"].get_offsets().tolist() == dots(ax, ORANGE).tolist() == [[1, 5]]
    assert drawn["no"].get_offsets().tolist() == dots(ax, BLUE).tolist() == [[0, 0]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("$x_1$", "$x_2$")
    assert len(drawn["yes"].get_paths()[0]) != len(drawn["no"].get_paths()[0])


def test_dollar_signs_in_names_are_not_maths(ax):
    plots.bars([r"cost $ \oops (US$)"], {"weight": [1]}, ax=ax)
    ax.figure.canvas.draw()
    assert not ax.get_xticklabels()[0].get_parse_math()


def test_strips_put_each_score_by_its_class_and_the_unknown_in_order_between(ax):
    unknown = {"$high$": 4.0, "low": -2.0}
    plots.strips([-3, 5, -1], [0, 1, 0], names=["$a$", "b"], xlabel="z", unknown=unknown, ax=ax)
    zeros, ones = dots(ax, BLUE), dots(ax, ORANGE)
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


def test_wrong_points_are_ringed_and_notes_face_away_from_neighbours(ax):
    X = [[0, 0], [1, 0], [5, 5]]
    plots.points(X, [0, 1, 1], notes=["a", "$b", "c"], wrong=[0, 1, 0], ax=ax)
    assert lines(ax, label="wrong", linestyle="None", marker="o")[0].tolist() == [[1, 0]]
    assert notes(ax) == ["a", "$b", "c"]
    assert [list(text.get_position()) for text in ax.texts] == X
    boxes, (across, up) = [t.get_window_extent() for t in ax.texts], ax.transData.transform(X).T
    assert boxes[0].x1 < across[0] and boxes[1].x0 > across[1]
    assert all(box.y0 < height < box.y1 for box, height in zip(boxes, up, strict=True))


def test_a_boundary_can_be_styled_and_left_unshaded(ax):
    ax.axis((0, 4, 0, 4))
    plots.boundary([[1], [1]], -4, shade=False, linestyle=":", ax=ax)
    assert not ax.patches
    assert sorted(lines(ax, linestyle=":")[0].round(9).tolist()) == [[0, 4], [4, 0]]


def test_the_shade_is_a_pale_tint_of_class_1_below_the_marks(ax):
    plots.points([[0, 0], [2, 2]], [0, 1], ax=ax)
    plots.boundary([1, 1], -2, ax=ax)
    plots.regions(lambda X: X[:, 0] - 1, ax=ax)
    for shade in (ax.patches[0], ax.collections[2]):
        colour = np.ravel(shade.get_facecolor())
        assert (to_hex(colour[:3]), colour[3] < 0.3) == (ORANGE, True)
        assert shade.get_zorder() < min(ax.lines[0].get_zorder(), ax.collections[0].get_zorder())


def test_regions_outline_a_score_of_zero_and_shade_the_positive_side(ax):
    ax.axis((-1, 5, -2, 2))
    plots.regions(lambda X: 1 - (X[:, 0] - 3) ** 2 / 2 - (X[:, 1] - 0.5) ** 2, ax=ax)
    shade, edge = (drawn.get_paths()[0] for drawn in ax.collections)
    x1, x2 = edge.vertices.T
    np.testing.assert_allclose((x1 - 3) ** 2 / 2 + (x2 - 0.5) ** 2, 1, atol=1e-3)
    assert shade.contains_point((3, 0.5)) and not shade.contains_point((0.5, 0.5))


def test_curves_keep_their_names_values_and_settings(ax):
    plots.curves([1, 2], {"up": [3, 4], "down": [9, 8]}, marker="o", yscale="log", ax=ax)
    assert lines(ax, label="up", marker="o")[0].tolist() == [[1, 3], [2, 4]]
    assert lines(ax, label="down")[0].tolist() == [[1, 9], [2, 8]]
    assert ax.get_yscale() == "log"
    assert len({line.get_linestyle() for line in ax.lines}) == 2


def looks(bars):
    return [(to_hex(bar.get_facecolor()), to_hex(bar.get_edgecolor())) for bar in bars]


FILLED, HOLLOW = (ORANGE, ORANGE), ("#ffffff", BLUE)


def test_two_series_of_bars_stand_either_side_of_each_name(ax):
    plots.bars(["a", "b"], {"first": [1, -2], "second": [3, 4]}, ylabel="size", ax=ax)
    first, second = ax.containers
    assert [(b.get_label(), *b.datavalues) for b in ax.containers] == [
        ("first", 1, -2),
        ("second", 3, 4),
    ]
    assert looks([*first, *second]) == [FILLED, FILLED, HOLLOW, HOLLOW]
    assert [bar.get_x() + bar.get_width() for bar in first] == pytest.approx(ax.get_xticks())
    assert [bar.get_x() for bar in second] == pytest.approx(ax.get_xticks())
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["a", "b"]
    assert ax.get_ylabel() == "size"


def test_one_series_of_bars_is_coloured_by_sign_unless_it_is_not_about_classes(ax):
    plots.bars(["a", "b", "c"], {"weight": [0.5, -1, 0]}, ax=ax)
    assert looks(ax.containers[0]) == [FILLED, HOLLOW, HOLLOW]
    assert [bar.get_center()[0] for bar in ax.containers[0]] == pytest.approx([0, 1, 2])
    plots.bars(["a"], {"share": [1]}, classes=False, ax=ax)
    assert looks(ax.containers[1]) == [("#4c4c4c", "#4c4c4c")]


def test_a_ranking_starts_at_the_top_and_shortens_only_long_names(ax):
    long = "a" * 23 + "b" * 23
    plots.ranking({"$x$": 0.5, "c" * 45: -3, long: 0}, xlabel="weight", ax=ax)
    bars = ax.containers[0]
    assert [(bar.get_center()[1], bar.get_width()) for bar in bars] == [(0, 0.5), (1, -3), (2, 0)]
    assert looks(bars) == [FILLED, HOLLOW, HOLLOW]
    ticks = ax.get_yticklabels()
    assert [tick.get_text() for tick in ticks] == ["$x$", "c" * 45, "a" * 22 + "…" + "b" * 22]
    assert not ticks[0].get_parse_math()
    assert ax.get_ylim()[0] >= 2.4 and ax.get_ylim()[1] <= -0.4
    assert ax.get_xlabel() == "weight"


def test_reliability_puts_mean_p_across_and_the_share_of_ones_up(ax):
    rng = np.random.default_rng(0)
    p = rng.random(200) ** 2
    y = rng.random(200) < np.sqrt(p)
    plots.reliability(y, {"timid": p}, ax=ax)
    groups = np.argsort(p).reshape(10, 20)
    expected = np.c_[p[groups].mean(axis=1), y[groups].mean(axis=1)]
    np.testing.assert_allclose(lines(ax, label="timid")[0], expected)
    assert lines(ax, label="perfect")[0].tolist() == [[0, 0], [1, 1]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("predicted probability", "share that are class 1")


def test_strips_are_named_by_class_and_mark_zero(ax):
    plots.strips([-3, 5], [0, 1], names=["no", "yes"], xlabel="z", unknown={"new": 2}, ax=ax)
    rows = {tick.get_text(): tick.get_position()[1] for tick in ax.get_yticklabels()}
    assert abs(dots(ax, BLUE)[0, 1] - rows["no"]) <= 1 >= abs(dots(ax, ORANGE)[0, 1] - rows["yes"])
    assert dots(ax, "#222222").tolist() == [list(ax.texts[0].get_position())] == [[2, 0]]
    assert lines(ax)[0][:, 0].tolist() == [0, 0]
    assert ax.get_xlabel() == "z"


@pytest.mark.parametrize("signed", [False, True])
def test_images_are_folded_by_rows_and_share_one_scale(signed):
    pictures = np.arange(6 * 64).reshape(6, 64) - 100.0
    plots.images(pictures, list("abcdef"), "weight", signed=signed)
    *panels, scale = (ax for ax in plt.gcf().axes if ax.get_visible())
    plt.close()
    assert [ax.get_title() for ax in panels] == list("abcdef")
    assert panels[5].images[0].get_array()[1, 2] == 5 * 64 + 10 - 100
    assert {ax.images[0].get_clim() for ax in panels} == {(-283, 283) if signed else (-100, 283)}
    assert scale.get_ylabel() == "weight"
    colours = [to_hex(panels[0].images[0].to_rgba(value)) for value in (-283, 0, 283)]
    assert colours[::2] == ([BLUE, ORANGE] if signed else ["#ffffff", "#000000"])
    assert (colours[1] == "#ffffff") == signed


@pytest.mark.parametrize(
    "plot",
    [
        lambda **ax: plots.points([[0, 0], [1, 1]], [0, 1], **ax),
        lambda **ax: plots.boundary([1, 1], -1, **ax),
        lambda **ax: plots.regions(lambda X: X[:, 0] - 0.5, **ax),
        lambda **ax: plots.curves([0, 1], {"a": [0, 1]}, **ax),
        lambda **ax: plots.bars(["a"], {"b": [1]}, **ax),
        lambda **ax: plots.ranking({"a": 1}, xlabel="", **ax),
        lambda **ax: plots.reliability([0, 1], {"a": [0.2, 0.9]}, **ax),
        lambda **ax: plots.strips([0, 1], [0, 1], names="ab", xlabel="", **ax),
    ],
)
def test_a_plot_goes_on_the_given_axes_or_else_the_current_ones(plot):
    figure, (given, current) = plt.subplots(1, 2)
    plot(ax=given)
    assert (given.has_data(), current.has_data()) == (True, False)
    plot()
    assert current.has_data()
    plt.close(figure)
