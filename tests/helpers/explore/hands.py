"""Working an explorer as its front end would, and reading what it then shows."""

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex

ORANGE, BLUE = "#d55e00", "#0072b2"


def titles(explorer, **values):
    for name, value in values.items():
        explorer._controls[name].value = value
    return " | ".join(ax.get_title() for ax in explorer._figure.axes)


def values(explorer):
    return {name: control.value for name, control in explorer._controls.items()}


def send(explorer, panel, places, pressed=False, released=False):
    figure = explorer._figure
    trail = figure.axes[panel].transData.transform(places) / figure.bbox.size
    gesture = {"trail": trail.tolist(), "pressed": pressed, "released": released}
    explorer._picture._handle_custom_msg(gesture, [])


def drag(explorer, *places, panel=0):
    send(explorer, panel, places[:1], pressed=True)
    send(explorer, panel, places[1:] or places, released=True)
    return titles(explorer)


def press(explorer, name):
    next(button for button in explorer._buttons if button.description == name).click()
    return titles(explorer)


def dots(ax, colour):
    """The places of the scattered points of one colour."""
    series = [one for one in ax.collections if isinstance(one, PathCollection)]
    places = [one.get_offsets() for one in series if to_hex(one.get_facecolor()[0]) == colour]
    return np.vstack(places)


def lines(ax, **look):
    """The corners of each line with that `look`, such as `marker="s"`."""

    def fits(line):
        return all(getattr(line, f"get_{name}")() == value for name, value in look.items())

    return [line.get_xydata() for line in ax.lines if fits(line)]


def notes(ax):
    return [text.get_text() for text in ax.texts]


def is_shaded(ax, point):
    return any(patch.get_path().contains_point(point) for patch in ax.patches)


def labels(ax):
    """The names that are written on the axes, in place of a legend."""
    ax.figure.canvas.draw()
    renderer = ax.figure.canvas.get_renderer()
    return {label.get_text(): label for artist in ax.artists for label in artist.placed(renderer)}


def bars(ax):
    """Each thick line's two ends, and its colour."""
    drawn = ax.collections[-1]
    colours = np.resize(
        [to_hex(colour) for colour in drawn.get_colors()], len(drawn.get_segments())
    )
    return np.array(drawn.get_segments()), colours.tolist()


def in_view(ax, places):
    return all(ax.viewLim.contains(*place) for place in places)


def axis_names(explorer):
    return [(ax.get_xlabel(), ax.get_ylabel()) for ax in explorer._figure.axes]


def notches(explorer, name):
    """What the slider can be set to, by its labels if it has them."""
    control = explorer._controls[name]
    if hasattr(control, "options"):
        return dict(control.options)
    return np.arange(control.min, control.max + 1e-9, control.step).round(9).tolist()
