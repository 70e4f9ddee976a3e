"""The mechanism that the widgets share, and what is saved of it."""

import io

import numpy as np
import pytest
from PIL import Image

from helpers import widget_saving
from helpers.explore._controls import slider
from helpers.explore._explorer import Explorer, panels
from tests.helpers.explore.hands import drag, press, send, titles, values


@pytest.fixture
def explorer():
    """A dot that follows the pointer on the left panel. The right one follows a large `y`."""
    figure, (left, right) = panels(2, width=4, height=2)

    def draw(x, y):
        left.plot(x, y, "o", color="red")
        left.set_title(f"{x:.1f} {y:.1f}")
        right.set_ylim(0, max(1, y))
        frames.append((x, y))

    def grab(place):
        return lambda trail, released: dict(zip("xy", trail[-1].round(9), strict=True))

    frames, replies = [], []
    controls = {name: slider(name, 0.5, -5, 5, 0.1) for name in "xy"}
    explorer = Explorer(figure, draw, {left: grab}, {"Home": lambda: {"x": 0, "y": 0}}, **controls)
    explorer._picture.send = replies.append
    explorer.frames, explorer.replies = frames, replies
    return explorer


def picture(content):
    return Image.open(io.BytesIO(content))


def red_middle(explorer):
    red, green, _ = np.array(picture(explorer._picture.frame), dtype=int).T
    across, down = np.argwhere(red - green > 150).mean(axis=0)
    return explorer._figure.axes[0].transData.inverted().transform((across, 200 - down))


def test_many_moves_cost_one_frame_which_shows_the_newest(explorer):
    send(explorer, 0, [(0.1, 0.1), (0.9, 0.9), (0.2, 0.7)], pressed=True)
    assert explorer.frames == [(0.5, 0.5), (0.2, 0.7)]
    assert red_middle(explorer) == pytest.approx([0.2, 0.7], abs=0.02)
    assert explorer._picture.alt.startswith("0.2 0.7") and explorer._picture.handled
    assert picture(explorer._picture.frame).format == "JPEG"
    send(explorer, 0, [(0.2, 0.7)], released=True)
    assert picture(explorer._picture.frame).format == "PNG"


def test_a_drag_moves_freely_and_ends_on_a_notch(explorer):
    send(explorer, 0, [(0.23, 0.68)], pressed=True)
    assert values(explorer) == {"x": 0.23, "y": 0.68}
    assert not any(control.continuous_update for control in explorer._controls.values())
    send(explorer, 0, [(0.23, 0.68)], released=True)
    assert values(explorer) == {"x": 0.2, "y": 0.7}
    assert all(control.continuous_update for control in explorer._controls.values())


def test_a_drag_is_told_when_the_pointer_is_lifted(explorer):
    told = []
    (left,) = explorer._grabs
    explorer._grabs[left] = lambda press: lambda trail, released: told.append(released) or {}
    drag(explorer, (0.5, 0.5), (0.6, 0.6))
    assert told == [False, True]


def test_a_pointer_stops_at_the_edge_and_does_nothing_unless_it_holds_something(explorer):
    drag(explorer, (0.5, 0.5), (7, -3))
    assert values(explorer) == {"x": 1, "y": 0}
    send(explorer, 0, [(0.3, 0.3)])
    drag(explorer, (0.5, 0.5), (0.4, 0.4), panel=1)
    assert values(explorer) == {"x": 1, "y": 0} and len(explorer.replies) == 5


def test_a_frame_that_fails_does_not_freeze_the_widget(explorer):
    works, explorer._draw = explorer._draw, lambda x, y: 1 / 0
    send(explorer, 0, [(0.1, 0.1)], pressed=True)
    explorer._draw = works
    assert explorer.replies == ["ready"]
    assert titles(explorer, x=0.3).startswith("0.3 0.1")


def test_a_picture_depends_only_on_the_controls(explorer):
    first = explorer._picture.frame
    titles(explorer, y=4)
    stretched = np.array(picture(explorer._picture.frame))
    assert not np.array_equal(stretched[:, 200:], np.array(picture(first))[:, 200:])
    assert press(explorer, "Home").startswith("0.0 0.0")
    titles(explorer, x=0.5, y=0.5)
    again, first = (np.array(picture(one), dtype=int) for one in (explorer._picture.frame, first))
    assert np.mean(abs(again - first) > 100) < 0.001


def test_what_is_shown_holds_the_controls_and_what_is_saved_holds_the_picture(explorer):
    bundle = explorer._repr_mimebundle_()
    assert bundle[widget_saving.WIDGET_VIEW]["model_id"] == explorer._box.model_id
    row, shown, _ = explorer._box.children
    assert [child.description for child in row.children] == ["x", "y", "Home"]
    np.testing.assert_array_equal(picture(bundle["image/png"]), picture(shown.frame))
    widget_saving.keep_pictures({"cells": [{"outputs": [{"data": bundle}]}]})
    assert list(bundle) == ["image/png", "text/plain"]
