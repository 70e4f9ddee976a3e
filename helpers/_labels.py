"""Names written beside the things that they name, in place of a legend."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox
from scipy import ndimage

from helpers._arrays import Array
from helpers._marks import BACKING

CELL = 2  # In points: the side of the squares on which room is sought. Other sizes are in squares.
CLEAR = 12  # Any further from its rivals, and a name is no clearer.
CLOSE = 6  # A name gets a line to an owner that is further, or has a rival nearly as near.


def name_directly(ax: Axes) -> None:
    if not any(isinstance(artist, Labels) for artist in ax.artists):
        ax.add_artist(Labels()).set(zorder=4, in_layout=False)


class Labels(Artist):
    """Places are chosen as the figure is painted, when every layer and the layout are final."""

    axes: Axes

    def draw(self, renderer: Any) -> None:
        for label in self.placed(renderer):
            label.draw(renderer)

    def placed(self, renderer: Any) -> Iterator[Annotation]:
        ax = self.axes
        side = renderer.points_to_pixels(CELL)
        named = list(zip(*ax.get_legend_handles_labels(), strict=True))
        if len(named) < 2 or ax.get_legend():  # The axis titles name a lone curve.
            return
        inks = [self._ink([thing], renderer, side) for thing, _ in named]
        notes = self._ink(ax.texts, renderer, side)
        taken = notes | self._ink([*ax.lines, *ax.collections, *ax.containers], renderer, side)
        for (thing, name), own in zip(named, inks, strict=True):
            if not own.any():
                continue
            label = Annotation(name, (0, 0), xycoords="axes pixels", **_style(thing))
            label.set(figure=ax.figure, axes=ax)
            size = tuple(np.ceil(label.get_window_extent(renderer).size / side).astype(int) + 3)
            others = np.any([ink for ink in inks if ink is not own], axis=0)
            rivals = others | notes
            is_cloud = isinstance(thing, PathCollection)
            # A curve is named where it runs alone, if it ever does.
            parts = (own & ~ndimage.maximum_filter(rivals, reach) for reach in (11, 7, 3))
            own = next((part for part in parts if part.any()), own)
            # A cloud is named on its far side, where no boundary will be drawn.
            extra = -0.15 * ndimage.distance_transform_edt(~others) * is_cloud * others.any()
            middle, near, far = _best_place(own, rivals, taken, size, extra)
            box = np.zeros_like(own)
            box[tuple(middle)] = True
            box = ndimage.maximum_filter(box, size)
            label.set_bbox(BACKING if (box & taken).any() else None)
            taken |= box
            label.set_position((middle + 0.5) * side)
            if near > CLOSE or (far <= near + CLOSE and not is_cloud):
                squares = np.argwhere(own)
                label.xy = (squares[np.hypot(*(squares - middle).T).argmin()] + 0.5) * side
            else:
                label.arrowprops = label.arrow_patch = None
            yield label

    def _ink(self, things: Iterable[Any], renderer: Any, side: float) -> Array:
        """Which squares of the axes `things` mark."""
        edges = [np.arange(low, high, side) for low, high in self.axes.bbox.get_points().T]
        parts = (part for thing in things for part in _outline(thing, renderer, side))
        pixels = np.vstack([np.empty((0, 2)), *parts])
        return np.histogram2d(pixels[:, 0], pixels[:, 1], edges)[0] > 0


def _best_place(own: Array, rivals: Array, taken: Array, size: tuple, extra: Array) -> tuple:
    """The middle of a free box that is near `own` and far from `rivals`, and those two gaps."""

    def gap(ink: Array) -> Array:
        return ndimage.distance_transform_edt(~ndimage.maximum_filter(ink, size))

    near = gap(own)
    far = gap(rivals) if rivals.any() else np.full(own.shape, CLEAR + CLOSE)
    covered = ndimage.uniform_filter(taken.astype(float), size, mode="constant", cval=10)
    squares = np.moveaxis(np.indices(own.shape), 0, -1)
    astray = np.linalg.norm(squares - np.median(np.argwhere(own), axis=0), axis=-1)
    cost = abs(near - 1.5) - 0.8 * np.minimum(far, CLEAR) + 0.06 * astray + extra
    best = np.unravel_index(np.argmin(cost + 15 * (covered > 1e-9) + 300 * covered), own.shape)
    return np.array(best), near[best], far[best]


def _outline(thing: Any, renderer: Any, side: float) -> Iterator[Array]:
    """Places in pixels, which lie close enough together to mark every square that it does."""
    if isinstance(thing, PathCollection):
        yield from _spots(thing.get_offset_transform().transform(thing.get_offsets()), 1.5 * side)
    elif isinstance(thing, Line2D):
        pixels = thing.get_transform().transform(thing.get_xydata())
        if thing.get_marker() not in ("", "None"):
            yield from _spots(pixels, thing.get_markersize() / 2 / CELL * side)
        if thing.get_linestyle() != "None":
            yield _dense(pixels)
    elif isinstance(thing, Collection):
        yield from (_dense(thing.get_transform().transform(p.vertices)) for p in thing.get_paths())
    elif isinstance(thing, BarContainer):
        yield from (_filled(bar.get_window_extent(), side) for bar in thing)
    elif isinstance(thing, Text):
        yield _filled(thing.get_window_extent(renderer), side)


def _spots(middles: Array, radius: float) -> Iterator[Array]:
    return (middles + radius * (np.array(step) - 1) for step in np.ndindex(3, 3))


def _dense(corners: Array) -> Array:
    if not len(corners):  # matplotlib 3.10.0 cannot interpolate an empty path.
        return corners
    return np.asarray(Path(corners).interpolated(1 + 4_000 // (len(corners) + 1)).vertices)


def _filled(box: Bbox, side: float) -> Array:
    return np.mgrid[box.xmin : box.xmax : side, box.ymin : box.ymax : side].reshape(2, -1).T


def _style(thing: Any) -> dict[str, Any]:
    """A name takes its owner's colour. Only a curve's can be a formula; a class's is plain text."""
    colour: Any
    if isinstance(thing, BarContainer):
        colour = thing[0].get_edgecolor()
    elif isinstance(thing, PathCollection):
        colour = np.ravel(thing.get_facecolor())[:3]
    else:
        colour = thing.get_color() if isinstance(thing, Line2D) else "0.35"
    line = {"arrowstyle": "-", "color": colour, "lw": 0.8, "shrinkA": 0, "shrinkB": 0}
    look = {
        "color": colour,
        "ha": "center",
        "va": "center",
        "weight": "bold",
        "size": 10,
        "arrowprops": line,
    }
    return look | {"parse_math": isinstance(thing, Line2D), "annotation_clip": False}
