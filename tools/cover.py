"""Make the README's picture from two lessons' stored widgets: `python -m tools.cover`."""

import base64
import io

import nbformat
from PIL import Image

from log_odds.classroom.course.catalogue import NOTEBOOKS

WIDGETS = {"08_fits_you_can_trust.ipynb": "flights", "10_more_classes.ipynb": "digit"}
GAP = 30


def picture_of(lesson: str, widget: str) -> Image.Image:
    cells = nbformat.read(NOTEBOOKS / lesson, as_version=4).cells
    (output,) = next(cell.outputs for cell in cells if f"explore.{widget}(" in cell.source)
    return Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))


if __name__ == "__main__":
    left, right = (picture_of(*pair) for pair in WIDGETS.items())
    size = left.width + GAP + right.width, max(left.height, right.height)
    cover = Image.new("RGB", size, "white")
    cover.paste(left, (0, cover.height - left.height))
    cover.paste(right, (left.width + GAP, cover.height - right.height))
    cover.save(NOTEBOOKS.parent / "docs" / "cover.png", optimize=True)
