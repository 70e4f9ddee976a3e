"""An explorer that sorts a typed question into classes (lesson 17)."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from helpers._marks import COLOURS
from helpers.explore._controls import text_box
from helpers.explore._evidence import LONGEST_TEXT, _cut, _why_nothing
from helpers.explore._explorer import Explorer, panels

SHOWN_CLASSES = 5
LONGEST_NAME = 48


def question(models: Mapping[str, Any], text: str) -> Explorer:
    """Type a question: the likeliest classes, under each scikit-learn model that reads texts."""
    figure, axes = panels(len(models), width=4.6 * len(models))
    for ax in axes:
        ax.set(xlim=(0, 1), ylim=(SHOWN_CLASSES, 0), yticks=[], xlabel="probability")
        ax.set_title(" \n ")

    def draw(text: str) -> None:
        for ax, (name, model) in zip(axes, models.items(), strict=True):
            if len(text) > LONGEST_TEXT or not text.strip():
                ax.set_title(f"{name}\n{_why_nothing(text, 'words')}", fontsize="medium")
                continue
            (p,) = model.predict_proba([text])
            likeliest = np.argsort(-p, kind="stable")[:SHOWN_CLASSES]
            names = [_cut(str(label), LONGEST_NAME) for label in model.classes_[likeliest]]
            places = np.arange(len(likeliest)) + 0.7
            ax.hlines(places, 0, p[likeliest], colors=COLOURS[0], linewidth=9)
            for place, label, chance in zip(places, names, p[likeliest], strict=True):
                ax.text(0.01, place - 0.2, f"{chance:.2f}  {label}", parse_math=False, size="small")
            ax.set_title(f"{name}\n{names[0]}", fontsize="medium", parse_math=False)

    return Explorer(figure, draw, text=text_box(text))
