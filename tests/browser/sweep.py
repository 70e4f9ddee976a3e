"""Moves every control of the explorers in a lesson. It runs inside that lesson's kernel."""

import ipywidgets as widgets
import numpy as np

from helpers.explore import Explorer

TEXTS = [
    "",
    "2024",
    "😀🎉",
    "IL TRENO PARTE DOMANI",
    "de\u0301ja\u0300 e\u0301te\u0301",
    r"$x$ and $\frac$",
    "<b>bold</b>",
    "日本語のテキストです",
    "a" * 500,
    "It was a long chapter, and it went on. " * 2_000,
    "too long " * 200_000,
]


def settings(control):
    if isinstance(control, widgets.SelectionSlider):
        return [value for _, value in control.options]
    if isinstance(control, widgets.Textarea):
        return TEXTS
    return [*np.linspace(control.min, control.max, 7), 0]


def assert_titles_fit(explorer):
    figure = explorer._figure
    for ax in figure.axes:
        box = ax.title.get_window_extent()
        assert box.x0 >= 0 and box.x1 <= figure.bbox.x1, ax.get_title()
        assert box.y1 <= figure.bbox.y1 + 1, ax.get_title()


def sweep(results):
    """Sweep each explorer among `results`, and return how many there were."""
    explorers = [result for result in results if isinstance(result, Explorer)]
    for explorer in explorers:
        for name, control in explorer._controls.items():
            start, first, seen = control.value, bytes(explorer._picture.frame), set()
            for value in settings(control):
                control.value = value
                seen.add(bytes(explorer._picture.frame))
                assert_titles_fit(explorer)
            assert len(seen) > 1, f"{name} changes nothing"
            control.value = start
            if not isinstance(control, widgets.Textarea):
                assert bytes(explorer._picture.frame) == first, f"{name} leaves marks behind"
    return len(explorers)
