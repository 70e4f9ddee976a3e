"""Where names are written, judged by distances between what is drawn."""

import io
from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text

from helpers import plots
from tests.helpers.explore.hands import BLUE, ORANGE, labels

GRID = np.linspace(0, 1, 400)


def box(label):
    return Text.get_window_extent(label)


def gap(label, ax, places):
    """In pixels, from the label's box to the nearest of `places`."""
    pixels, around = ax.transData.transform(places), box(label)
    return np.linalg.norm(pixels - np.clip(pixels, around.min, around.max), axis=1).min()


@pytest.mark.parametrize("seed", range(8))
def test_each_name_is_clear_of_everything_and_shows_whose_it_is(ax, seed):
    rng = np.random.default_rng(seed)
    curves = {f"curve {n}": np.polyval(rng.normal(size=3), GRID) for n in range(3)}
    plots.curves(GRID, curves, ax=ax)
    written = labels(ax)
    assert list(written) == list(curves) and ax.get_legend() is None
    for line, (name, label) in zip(ax.lines, written.items(), strict=True):
        gaps = {other: gap(label, ax, np.c_[GRID, heights]) for other, heights in curves.items()}
        assert min(gaps.values()) > 1
        assert ax.bbox.contains(*box(label).min) and ax.bbox.contains(*box(label).max)
        assert to_hex(label.get_color()) == to_hex(line.get_color())
        if label.arrow_patch is None:
            assert gaps[name] < 22 and sorted(gaps.values())[1] > gaps[name] + 8
    assert not any(box(a).overlaps(box(b)) for a, b in combinations(written.values(), 2))


def test_a_curve_between_two_others_is_pointed_at(ax):
    curves = {"low": GRID - 0.04, "middle": GRID, "high": GRID + 0.04}
    plots.curves(GRID, curves, ax=ax)
    written = labels(ax)
    assert written["middle"].arrow_patch is not None
    x, y = ax.transData.inverted().transform(written["middle"].xy + ax.bbox.min)
    assert y == pytest.approx(x, abs=0.015)


def test_curves_far_apart_need_no_pointing(ax):
    plots.curves(GRID, {"low": GRID, "high": GRID + 1}, ax=ax)
    assert [label.arrow_patch for label in labels(ax).values()] == [None, None]


def test_a_curve_is_named_where_it_parts_from_another(ax):
    plots.curves(GRID, {"flat": 0 * GRID, "rising": np.maximum(GRID - 0.8, 0)}, ax=ax)
    for label in labels(ax).values():
        assert box(label).x1 > ax.transData.transform((0.8, 0))[0]


def test_classes_are_named_by_their_clouds_in_plain_text_and_not_on_a_note(ax):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(12, 2)) + np.repeat([[0, 0], [7, 7]], 6, axis=0), np.repeat([0, 1], 6)
    plots.points(X, y, notes=["a long note"] * 12, names=[r"$\oops$", "yes"], ax=ax)
    written = labels(ax)
    for name, own, colour in [(r"$\oops$", 0, BLUE), ("yes", 1, ORANGE)]:
        label = written[name]
        assert 4 < gap(label, ax, X[y == own]) < 30 < gap(label, ax, X[y != own])
        assert to_hex(label.get_color()) == colour and label.arrow_patch is None
        assert not any(box(label).overlaps(note.get_window_extent()) for note in ax.texts)


def test_bars_and_bands_are_named_too(ax):
    plots.bars(list("abc"), {"left": [3, 1, 1], "right": [1, 1, 3]}, ylim=(0, 6), ax=ax)
    ax.fill_between([0, 2], 5, 5.5, label="band")
    written = labels(ax)
    assert gap(written["left"], ax, [[-0.4, 3], [0, 3], [0, 2.5], [0, 2]]) < 30
    assert gap(written["right"], ax, [[2.4, 3], [2, 3], [2, 2.5], [2, 2]]) < 30
    assert min(gap(written["band"], ax, np.c_[2 * GRID, 0 * GRID + y]) for y in (5, 5.5)) < 20
    assert [to_hex(written[name].get_color()) for name in ("left", "right")] == [ORANGE, BLUE]
    assert not any(
        box(a).overlaps(b.get_window_extent()) for a in written.values() for b in ax.patches
    )


def test_a_name_with_nowhere_free_gets_a_backing(ax):
    rng = np.random.default_rng(0)
    plots.points(rng.random((8_000, 2)), np.arange(8_000) % 2, ax=ax)
    ax.axis((0, 1, 0, 1))
    assert all(label.get_bbox_patch() for label in labels(ax).values())


def test_a_lone_curve_a_hidden_one_and_axes_with_a_legend_are_left_alone(ax):
    plots.curves([0, 1], {"one": [0, 1]}, ax=ax)
    assert not labels(ax)
    plots.curves([0, 1], {"far": [50, 60], "gaps": [np.nan, np.inf]}, ylim=(0, 1), ax=ax)
    assert list(labels(ax)) == ["one"] and len(ax.artists) == 1
    ax.legend()
    assert not labels(ax)


def test_names_follow_later_changes_and_are_painted_in_any_format(ax):
    ax.axis((0, 4, 0, 4))
    plots.boundary([0, 1], -1, label="low", ax=ax)
    ax.axhline(3, label="high")
    ax.set_ylim(0, 12)
    assert gap(labels(ax)["high"], ax, np.c_[4 * GRID, 0 * GRID + 3]) < 20
    ax.figure.savefig(file := io.StringIO(), format="svg")
    assert "<!-- low -->" in file.getvalue()
