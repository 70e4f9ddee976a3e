import numpy as np
import pytest

from helpers import datasets
from helpers.letters import letters_of


def test_the_ten_points_have_the_known_scores():
    X, y = datasets.ten_points()
    scores = [3.318, -1.698, 2.116, -0.519, -0.533, 2.294, -1.385, 1.748, 2.151, -1.772]
    np.testing.assert_allclose(X @ [0.5, 1] - 3, scores, atol=5e-4)
    assert list(y) == [score > 0 for score in scores]


def test_each_language_has_twenty_thousand_letters():
    counts = datasets.letter_counts()
    assert counts.shape == (8, 26)
    assert set(counts.sum(axis=1)) == {20_000}
    assert np.log(counts.a.en / counts.a.it) == pytest.approx(-0.3533, abs=5e-5)


@pytest.mark.parametrize(("code", "total"), [("en", 83.8), ("it", -138.8), ("so", 104.9)])
def test_the_evidence_in_a_thousand_letters(code, total):
    counts = datasets.letter_counts()
    letters = list(letters_of(" ".join(datasets.declaration(code)))[:1000])
    assert np.log(counts.loc["en"] / counts.loc["it"])[letters].sum() == pytest.approx(
        total, abs=0.05
    )


@pytest.mark.parametrize(
    ("code", "full"), [("th", "th_Thai"), ("ru", "ru_Cyrl"), ("sr", "sr_Latn")]
)
def test_an_extract_needs_no_script_named(code, full):
    assert datasets.declaration(code) == datasets.declaration(full)


def test_an_unknown_extract_is_named():
    with pytest.raises(ValueError, match="'zz'"):
        datasets.declaration("zz")


@pytest.mark.parametrize("text", ["Città 2!", "Citta\u0300", "CITTÀ 😀"])
def test_letters_ignore_case_and_how_accents_were_typed(text):
    assert letters_of(text) == "citt"


def test_the_federalist_has_its_authors_and_their_habits():
    papers = datasets.federalist()
    assert list(papers.index) == list(range(1, 86))
    assert list(papers.index[papers.Author == "disputed"]) == [*range(49, 59), 62, 63]
    totals = papers.groupby("Author").sum().loc[["Hamilton", "Madison", "disputed"]]
    np.testing.assert_allclose(1_000 * totals.upon / totals.Length, [3.35, 0.18, 0.13], atol=5e-3)


def test_the_text_messages():
    X, y, words = datasets.sms_counts()
    assert (X.shape, y.sum()) == ((5_160, 1_631), 653)
    spam, real = (X[y == label].sum(axis=0) + 1 for label in (1, 0))
    weights = np.log(spam / spam.sum() / real * real.sum())
    assert (words[weights.argmax()], weights.max().round(2)) == ("LONGNUMBER", 6.28)
