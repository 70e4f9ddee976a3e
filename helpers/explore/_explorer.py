"""The one mechanism behind every widget: a figure that follows its controls."""

import io
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
LABEL_STYLE = {"description_width": "initial"}


class Explorer:
    """Show `figure` under `controls`, and call `draw(**values)` whenever one of them moves.

    What is on the figure beforehand is painted once and kept. What `draw` adds, and the titles,
    are painted over that and wiped before the next call. Axes and ticks cost the most to paint,
    so they are repainted only when `draw` changes their limits. Any HTML that `draw` returns is
    shown below the figure, since the browser can draw scripts that matplotlib's font lacks.
    """

    def __init__(self, figure: Figure, draw: Callable[..., str | None], **controls: Any) -> None:
        self._figure, self._draw, self._controls = figure, draw, controls
        self._canvas = FigureCanvasAgg(figure)
        self._added: list[Artist] = []
        self._limits: list[tuple[float, ...]] = []
        self._image = widgets.Image(format="png", layout={"max_width": "100%"})
        self._caption = widgets.HTML()
        for ax in figure.axes:
            ax.axis(ax.axis())  # Settles the limits and stops autoscaling.
            ax.title.set_animated(True)
        self._redraw()
        for control in controls.values():
            control.observe(self._redraw, names="value")
        row = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self._box = widgets.VBox([row, widgets.Box([self._image]), self._caption])

    def _redraw(self, change: object = None) -> None:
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
        self._image.value = self._png(compress_level=1)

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
            artist.set(animated=True, in_layout=False)

    def _artists(self) -> list[Artist]:
        return [artist for ax in self._figure.axes for artist in ax.get_children()]

    def _png(self, compress_level: int) -> bytes:
        file = io.BytesIO()
        pixels = Image.frombuffer(
            "RGBA", self._canvas.get_width_height(), self._canvas.buffer_rgba()
        )
        pixels.convert("RGB").save(file, "png", compress_level=compress_level)
        return file.getvalue()

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        # A front end shows the richest form it can. Stored notebooks keep only the picture.
        return {
            WIDGET_VIEW: self._box._repr_mimebundle_()[WIDGET_VIEW],
            "image/png": self._png(compress_level=9),
            "text/plain": "An interactive figure: run this cell to get its controls.",
        }


def panels(count: int, width: float, height: float = 3.9) -> tuple[Figure, list[Axes]]:
    """A row of axes that pyplot does not know of, and so will not show a second time."""
    figure = Figure(figsize=(width, height), dpi=mpl.rcParams["figure.dpi"])
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def slider(name: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, description=name, style=LABEL_STYLE
    )


def choice(name: str, options: dict[str, Any], start: int = 0) -> widgets.SelectionSlider:
    """A slider over labelled values, for settings that are not evenly spaced."""
    return widgets.SelectionSlider(
        options=list(options.items()), index=start, description=name, style=LABEL_STYLE
    )


def text_box(value: str) -> widgets.Textarea:
    return widgets.Textarea(value, description="Text", rows=3, layout={"width": "95%"})
