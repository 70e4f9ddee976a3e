"""The one mechanism behind every widget: a figure that follows its controls and the pointer."""

import io
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
import traitlets
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers._arrays import Array
from helpers.explore._controls import nearest_notch
from helpers.widget_saving import CAPTION, WIDGET_VIEW

Settings = dict[str, Any]
# Given the pointer's places since the last frame, and whether it was then lifted.
Drag = Callable[[Array, bool], Settings]
GRIP = 22  # How near a press must be to take hold of a mark, in the figure's pixels.
# A PNG is exact, but takes six times as long to write.
MOVING = {"format": "jpeg", "quality": 92, "subsampling": 0}
RESTING = {"format": "png", "compress_level": 1}


class Picture(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("picture.js").read_text(encoding="utf-8")
    frame = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    handled = traitlets.Bool().tag(sync=True)


class Explorer:
    """Show `figure` under `controls`, and call `draw(**values)` whenever one of them moves.

    What is on the figure beforehand is painted once and kept. What `draw` adds, and the titles,
    are painted over that and wiped before the next call. Axes and ticks cost the most to paint,
    so they are repainted only when `draw` changes their limits. Any HTML that `draw` returns is
    shown below the figure, since the browser can draw scripts that matplotlib's font lacks.

    A press on one of the axes in `grabs` goes to its function, which returns a `Drag` or None.
    Drags and `buttons` act by returning new values for the controls.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str | None],
        grabs: Mapping[Axes, Callable[[Array], Drag | None]] | None = None,
        buttons: Mapping[str, Callable[[], Settings]] | None = None,
        **controls: Any,
    ) -> None:
        self._figure = figure
        self._draw = draw
        self._grabs = grabs or {}
        self._controls = controls
        self._canvas = FigureCanvasAgg(figure)
        self._added: list[Artist] = []
        self._limits: list[tuple[float, ...]] = []
        self._held: tuple[Axes, Drag] | None = None
        self._paused = False
        self._picture = Picture(handled=bool(grabs))
        self._caption = widgets.HTML()
        for ax in figure.axes:
            ax.axis(ax.axis())  # Settles the limits and stops autoscaling.
            ax.title.set_animated(True)
        self._redraw()
        self._picture.on_msg(self._follow)
        for control in controls.values():
            control.observe(self._redraw, names="value")
        self._buttons = [widgets.Button(description=name) for name in buttons or {}]
        for button, action in zip(self._buttons, (buttons or {}).values(), strict=True):
            button.on_click(lambda _, action=action: self._set(action()))
        row = widgets.HBox([*controls.values(), *self._buttons], layout={"flex_flow": "row wrap"})
        self._box = widgets.VBox([row, self._picture, self._caption])

    def _follow(self, picture: Picture, gesture: Mapping[str, Any], buffers: object) -> None:
        """Act on a message from picture.js, which counts on a reply to each."""
        try:
            pixels = np.array(gesture["trail"]) * self._figure.bbox.size
            if gesture["pressed"]:
                self._held = None
                for ax, grab in self._grabs.items():
                    if ax.bbox.contains(*pixels[0]) and (drag := grab(_within(ax, pixels)[0])):
                        self._held = ax, drag
            if self._held:
                ax, drag = self._held
                self._held = None if gesture["released"] else self._held
                self._set(drag(_within(ax, pixels), gesture["released"]))
        finally:
            picture.send("ready")

    def _set(self, settings: Settings) -> None:
        """Move several controls, for the price of one frame. Only a drag goes between notches."""
        was_paused, self._paused = self._paused, True
        try:
            for name, value in settings.items():
                control = self._controls[name]
                # Or else the browser would send back the nearest notch, as a move of its own.
                control.continuous_update = False
                control.value = value if self._held else nearest_notch(control, value)
            for control in self._controls.values():
                control.continuous_update = not self._held
        finally:
            self._paused = was_paused
        self._redraw()

    def _redraw(self, change: object = None) -> None:
        if self._paused:
            return
        self._replace_added_artists()
        axes = self._figure.axes
        limits: list[tuple[float, ...]] = [ax.axis() for ax in axes]
        if limits != self._limits:
            self._canvas.draw()
            self._background = self._canvas.copy_from_bbox(self._figure.bbox)
            self._limits = limits
        self._canvas.restore_region(self._background)
        for artist in sorted([*self._added, *(ax.title for ax in axes)], key=Artist.get_zorder):
            self._figure.draw_artist(artist)
        with self._picture.hold_sync():
            self._picture.alt = ". ".join(ax.get_title() for ax in axes)
            self._picture.frame = self._encoded(**(MOVING if self._held else RESTING))

    def _replace_added_artists(self) -> None:
        while self._added:
            self._added.pop().remove()
        kept = set(self._artists())
        try:
            values = {name: control.value for name, control in self._controls.items()}
            self._caption.value = self._draw(**values) or ""
        finally:
            self._added = [artist for artist in self._artists() if artist not in kept]
        for artist in self._added:
            artist.set_animated(True)
            artist.set_in_layout(False)

    def _artists(self) -> list[Artist]:
        return [artist for ax in self._figure.axes for artist in ax.get_children()]

    def _encoded(self, **how: Any) -> bytes:
        file = io.BytesIO()
        pixels = Image.frombuffer(
            "RGBA", self._canvas.get_width_height(), self._canvas.buffer_rgba()
        )
        pixels.convert("RGB").save(file, **how)
        return file.getvalue()

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        # A front end shows the richest form it can. Saved notebooks keep only the picture.
        return {
            WIDGET_VIEW: self._box._repr_mimebundle_()[WIDGET_VIEW],
            "image/png": self._encoded(format="png", compress_level=9),
            "text/plain": CAPTION,
        }


def panels(count: int, width: float, height: float = 3.9) -> tuple[Figure, list[Axes]]:
    """A row of axes that pyplot does not know of, and so will not show a second time."""
    figure = Figure(figsize=(width, height), dpi=mpl.rcParams["figure.dpi"])
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def under(ax: Axes, marks: Array, press: Array) -> int | None:
    """Which of `marks` a press takes hold of, if any."""
    gaps = np.linalg.norm(ax.transData.transform(marks) - ax.transData.transform(press), axis=1)
    return int(gaps.argmin()) if len(gaps) and gaps.min() <= GRIP else None


def _within(ax: Axes, pixels: Array) -> Array:
    """Pixels as places on `ax`. A pointer that strays outside stops at the edge."""
    return ax.transData.inverted().transform(np.clip(pixels, ax.bbox.min, ax.bbox.max))
