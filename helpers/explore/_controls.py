"""Sliders and text boxes."""

from typing import Any

import ipywidgets as widgets


def slider(name: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    look = _look(name, notches=(high - low) / step) | {"readout_format": ".2f" if step < 1 else "d"}
    return widgets.FloatSlider(value, min=low, max=high, step=step, **look)


def choice(name: str, options: dict[str, Any], start: int = 0) -> widgets.SelectionSlider:
    """A slider over labelled values, for settings that are not evenly spaced."""
    look = _look(name, notches=len(options))
    return widgets.SelectionSlider(options=list(options.items()), index=start, **look)


def text_box(value: str) -> widgets.Textarea:
    return widgets.Textarea(value, description="Text", rows=3, layout={"width": "95%"})


def nearest_notch(control: Any, value: Any) -> Any:
    if not isinstance(control, widgets.FloatSlider):
        return value
    return round(control.min + round((value - control.min) / control.step) * control.step, 9)


def _look(name: str, notches: float) -> dict[str, Any]:
    """Three pixels a notch, besides the name and the readout, so that a mouse can reach each."""
    width = max(300, 100 + 8 * len(name) + 3 * notches)
    layout = {"width": f"{width:.0f}px", "max_width": "98%"}
    return {"description": name, "style": {"description_width": "initial"}, "layout": layout}
