import numpy as np
import pytest

from helpers import explore
from tests.helpers.explore.hands import titles


class ByLetters:
    """A class's probability is its share of the text's letters, smoothed."""

    classes_ = np.array(["a", "b", "c", "d", "e", r"$\f$"])

    def predict_proba(self, texts):
        counts = np.array([[text.count(letter) + 1 for letter in "abcdef"] for text in texts])
        return counts / counts.sum(axis=1, keepdims=True)


def test_it_lists_the_five_likeliest_classes_with_bars_as_long_as_their_probabilities():
    explorer = explore.question({"letters": ByLetters()}, "a")
    assert titles(explorer, text="fffc") == "letters\n$\\f$"
    (ax,) = explorer._figure.axes
    labels = [text.get_text() for text in ax.texts]
    assert labels == ["0.40  $\\f$", "0.20  c", "0.10  a", "0.10  b", "0.10  d"]
    ends = [bar[1, 0] for bar in ax.collections[0].get_segments()]
    assert ends == pytest.approx([0.4, 0.2, 0.1, 0.1, 0.1])


@pytest.mark.parametrize(("text", "why"), [(" ", "No words"), ("a" * 200_001, "Too long")], ids=len)
def test_it_gives_no_class_to_a_blank_or_an_endless_text(text, why):
    explorer = explore.question({"letters": ByLetters()}, "a")
    assert why in titles(explorer, text=text)
    assert not explorer._figure.axes[0].texts
