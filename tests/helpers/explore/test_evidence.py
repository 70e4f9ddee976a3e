"""The explorers of lessons 06, 07 and 13, against sums done by hand."""

import string
import unicodedata

import numpy as np
import pytest
import regex
from bs4 import BeautifulSoup

from helpers import explore
from helpers.language import words_of
from tests.helpers.explore.hands import (
    BLUE,
    ORANGE,
    axis_names,
    bars,
    in_view,
    lines,
    notes,
    titles,
)

WEIGHTS = dict.fromkeys(string.ascii_lowercase, 0.0) | {"w": 2.0, "z": -3.0, "e": 0.25}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "No letters from a to z, so there is no evidence"),
        ("2024 😀", "no evidence"),
        ("e\u0301", "no evidence"),
        ("W", "+2.00: English, with probability 0.881"),
        ("e", "+0.25: English, with probability 0.562"),
        ("<b>$z$</b>", "-3.00: Italian, with probability 0.953"),
        ("w" * 200_000, "+400000.00: English, with probability above 0.999"),
        ("w" * 200_001, "limit is 200,000"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_the_letter_explorer_takes_any_text(text, said):
    assert said in titles(explore.letters(WEIGHTS, "start"), text=text)


def test_the_letters_weights_add_up_in_order_and_stay_in_view():
    explorer = explore.letters(WEIGHTS, "We, zz!")
    (ax,) = explorer._figure.axes
    assert lines(ax)[-1].tolist() == [[0, 0], [1, 2], [2, 2.25], [3, -0.75], [4, -3.75]]
    assert lines(ax)[0][:, 1].tolist() == [0, 0]
    assert notes(ax) == list("wezz")
    above = np.array([text.get_position() for text in ax.texts]) - lines(ax)[-1][1:]
    assert np.all(above[:, 0] == 0) and np.all((above[:, 1] > 0) & (above[:, 1] < 1))
    assert axis_names(explorer) == [("letters read", "log-odds of English against Italian")]
    titles(explorer, text="z" * 70)
    assert ax.axis() == (0, 128, -512, 512) and in_view(ax, lines(ax)[-1]) and not notes(ax)


class Identifier:
    """Gives the answers that a test sets."""

    languages = ["de", "en", "fr", "it", "es", "nl"]
    p, fits = [0.02, 0.1, 0.04, 0.75, 0.06, 0.03], "it"

    def predict_proba(self, texts):
        return np.array([self.p])

    def predict(self, texts):
        return [self.fits]

    def log_likelihoods(self, words):
        return np.array(
            [[0, -2.0, 0, {"ciao": 2, "the": -4}.get(word, -2), 0, 0] for word in words]
        )


def test_the_five_likeliest_languages_are_drawn_and_words_vote_between_the_first_two():
    explorer = explore.languages(Identifier(), "Ciao the " + "long" * 10)
    (ax,) = explorer._figure.axes
    assert titles(explorer) == "Answer: Italian"
    assert [note.split() for note in notes(ax)] == [
        ["Italian", "0.750"],
        ["English", "0.100"],
        ["Spanish", "0.060"],
        ["French", "0.040"],
        ["Dutch", "0.030"],
    ]
    ends, _ = bars(ax)
    assert ends[:, :, 0].tolist() == [[0, p] for p in (0.75, 0.1, 0.06, 0.04, 0.03)]
    assert in_view(ax, ends.reshape(-1, 2)) and ax.yaxis_inverted()
    gaps = ends[:, 0, 1] - [text.get_position()[1] for text in ax.texts]
    assert np.all((gaps > 0) & (gaps < 0.5))

    votes = BeautifulSoup(explorer._caption.value, "html.parser")
    assert votes.text.startswith(
        "Log likelihood ratios for Italian against English:Ciao+4.0the-2.0"
    )
    assert votes.text.endswith("long" * 7 + "lo…+0.0")
    for bar, colour, place in zip(
        votes.select("td div"),
        [ORANGE, BLUE],
        ["width:25.0%;margin-left:50.0%", "width:12.5%;margin-left:37.5%"],
        strict=False,
    ):
        assert colour in bar["style"].lower() and place in bar["style"]


def test_the_language_explorer_says_when_it_is_unsure_or_has_nothing_to_go_on():
    identifier = Identifier()
    explorer = explore.languages(identifier, "ciao")
    identifier.p = [0.03, 0.1, 0.04, 0.74, 0.06, 0.03]
    assert titles(explorer, text="the " * 13) == "Not sure. The likeliest are:"
    assert "(the first 12 words)" in explorer._caption.value
    assert explorer._caption.value.count("<tr>") == 12
    identifier.fits = None
    assert titles(explorer, text="qq") == "No language fits"
    assert titles(explorer, text="12") == "No words, so there is no evidence"
    assert explorer._caption.value == ""
    assert "Too long" in titles(explorer, text="a " * 100_001)


@pytest.mark.parametrize("word", ["κόσμος", "Straße", "مَرْحَبًا", "nooooo"])
def test_a_word_votes_under_the_spelling_that_was_typed(word):
    assert words_of(word) != [word]
    explorer = explore.languages(Identifier(), f"the {word}!")
    assert f"<bdi>{word}</bdi>" in explorer._caption.value


def table(explorer):
    rows = BeautifulSoup(explorer._caption.value, "html.parser").select("tr")
    return [[cell.text for cell in row.select("th, td")] for row in rows]


def released_tokens(text):
    """As in the copies of lesson 13 that learners already have."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("'", "").replace("’", "")
    pieces = regex.findall(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}]+|\d+|\p{Sc}", plain)
    return [("LONGNUMBER" if len(p) > 4 else "NUMBER") if p.isdigit() else p for p in pieces]


@pytest.mark.parametrize("word", ["κόσμος", "ΟΔΟΣ", "Straße", "Don’t", "İzmir", "Привет", "WON"])
def test_a_word_is_drawn_as_typed_and_weighed_as_its_token(word):
    models = {"A": ({released_tokens(word)[0]: 2, "NUMBER": 1}, 0)}
    explorer = explore.words(models, released_tokens, f"'{word}',12")
    said = [note.strip() for note in notes(explorer._figure.axes[0])]
    assert said == ["bias  +0.0", f"{word}  +2.0", "NUMBER  +1.0"]
    assert explorer._caption.value == ""


@pytest.mark.parametrize(
    "word", ["مرحبا", "שלום", "ดื่มน้ำทุกวันนะครับ", "नमस्ते", "안녕", "ｱ", "cafe\u0301"]
)
def test_a_word_that_the_figure_cannot_draw_is_listed_as_typed(word):
    (token,) = released_tokens(word)
    models = {"A": ({token: 2, "win": 1}, 0), "B": ({token: -0.5, "win": 1}, 0)}
    explorer = explore.words(models, released_tokens, f"win {word}, {word}!")
    assert table(explorer) == [["", "A", "B"], [f"{word} × 2", "+4.0", "-1.0"]]
    said = [note.strip() for note in notes(explorer._figure.axes[0])]
    assert said == ["bias  +0.0", "win  +1.0", "1 in the table below  +4.0"]
    titles(explorer, text="win")
    assert explorer._caption.value == ""


def test_markup_in_a_word_or_a_models_name_is_shown_as_text():
    explorer = explore.words({"<i>A": ({}, 0)}, str.split, "<b>日本&amp;")
    assert table(explorer) == [["", "<i>A"], ["<b>日本&amp; (unknown)", "+0.0"]]


def test_a_messages_words_and_bias_add_up_under_each_model():
    models = {"A": ({"win": 2, "mum": -1.5}, -1), "B": ({"win": 0.5, "mum": -3}, 0.5)}
    explorer = explore.words(models, str.split, "win mum win 日本 unheardofbefore")
    assert titles(explorer) == "A\ntotal +1.5, P(spam): 0.818 | B\ntotal -1.5, P(spam): 0.182"
    first, second = explorer._figure.axes
    assert [note.strip() for note in notes(first)] == [
        "bias  -1.0",
        "win × 2  +4.0",
        "mum  -1.5",
        "unheardofbe… (unknown)  +0.0",
        "1 in the table below  +0.0",
    ]
    assert [row[0] for row in table(explorer)[1:]] == [
        "日本 (unknown)",
        "unheardofbefore (unknown)",
    ]
    ends, colours = bars(second)
    assert (ends[:, 1, 0].tolist(), colours[:3]) == ([0.5, 1, -3, 0, 0], [ORANGE, ORANGE, BLUE])
    assert titles(explorer, text="win " * 4).startswith("A\ntotal +7.0, P(spam): above 0.999 |")
    assert titles(explorer, text="mum " * 4).startswith("A\ntotal -7.0, P(spam): below 0.001 |")
    assert "No words" in titles(explorer, text="")
    assert "Too long" in titles(explorer, text="win " * 50_001)


def test_the_weakest_words_of_a_long_message_share_a_row():
    sizes = dict(zip("abcdefghij", [0.1, -7, 2, 3, 0.2, 4, -5, 6, 1, 1.5], strict=True))
    explorer = explore.words({"A": (sizes, 0)}, str.split, " ".join(sizes))
    (ax,) = explorer._figure.axes
    assert [note.split()[0] for note in notes(ax)] == ["bias", *"bcdfghij", "2"]
    assert notes(ax)[-1].strip() == "2 more  +0.3"
    assert in_view(ax, bars(ax)[0].reshape(-1, 2))
    assert "total +5.8" in titles(explorer)
