"""Explorers that weigh the evidence in a typed text (lesson 06)."""

from collections.abc import Mapping

import numpy as np
from matplotlib.ticker import MaxNLocator

from helpers import plots
from helpers.explore._explorer import Explorer, panels, text_box
from helpers.letters import letters_of
from helpers.logistic import sigmoid

LONGEST_TEXT = 200_000


def letters(weights: Mapping[str, float], text: str) -> Explorer:
    """Type a text, and watch its letters' weights add up to English or Italian."""
    figure, (ax,) = panels(1, width=8)
    ax.set(xlabel="letters read", ylabel="log-odds of English against Italian")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.axhline(0, color="0.4", linewidth=1)
    weight_of = dict(weights)

    def draw(text: str) -> None:
        found = letters_of(text) if len(text) <= LONGEST_TEXT else ""
        total = np.cumsum([0, *(weight_of[letter] for letter in found)])
        # Limits move in jumps, so that the axes hold still while the learner types.
        reach = _round_up(np.abs(total).max() * 1.25, least=4)
        ax.set(xlim=(0, _round_up(len(found) + 1, least=32)), ylim=(-reach, reach))
        if not found:
            ax.set_title(_why_nothing(text))
            return
        ax.plot(total, color=plots._INK, linestyle="-", marker="." if len(found) < 64 else "")
        if len(found) < 64:
            for place, letter in enumerate(found, start=1):
                ax.text(place, total[place] + 0.07 * reach, letter, ha="center")
        winner, p = "English" if total[-1] > 0 else "Italian", sigmoid(abs(total[-1]))
        chance = "above 0.999" if p > 0.999 else f"{p:.3f}"
        ax.set_title(f"Total {total[-1]:+.2f}: {winner}, with probability {chance}")

    return Explorer(figure, draw, text=text_box(text))


def _why_nothing(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        return f"Too long: {len(text):,} characters, and the limit is {LONGEST_TEXT:,}"
    return "No letters from a to z, so there is no evidence"


def _round_up(value: float, least: float) -> float:
    return 2 ** np.ceil(np.log2(max(value, least)))
