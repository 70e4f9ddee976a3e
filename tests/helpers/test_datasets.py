import logging
import os
import sys
from importlib.resources import files
from types import ModuleType

import numpy as np
import pandas as pd
import pytest

from helpers import datasets, frameworks, letters
from helpers.embeddings import SentenceEncoder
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
    text = list(letters_of(" ".join(datasets.declaration(code)))[:1000])
    assert np.log(counts.loc["en"] / counts.loc["it"])[text].sum() == pytest.approx(total, abs=0.05)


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


def test_the_messages_words_are_in_order():
    _, _, words = datasets.sms_counts()
    assert words == sorted(words)


def test_the_flights_and_the_emails_are_as_published():
    flights, emails = datasets.challenger(), datasets.spam()
    assert (len(flights), flights.damaged.sum(), flights.temperature.min()) == (23, 7, 53)
    assert emails.shape == (4_601, 7)


def test_the_credit_table_is_as_its_readme_says():
    table = pd.read_csv(files("helpers.data") / "credit.csv")
    assert table.shape == (4_454, 14)
    assert table.Status.value_counts().to_dict() == {"good": 3_200, "bad": 1_254}
    assert (table.duplicated().sum(), table.Income.isna().sum()) == (2, 381)
    assert table.Income.min() > 0
    assert (table.Amount <= table.Price).all()


def test_the_wells_and_the_applicants_are_as_published():
    households, counts = datasets.wells(), datasets.berkeley()
    assert (len(households), (households.switch == "yes").sum()) == (3_020, 1_737)
    assert counts.groupby("gender").applicants.sum().to_dict() == {"Female": 1_835, "Male": 2_691}


def test_the_compas_counts_are_as_published():
    people = datasets.compas().groupby("race").people.sum()
    assert (people.sum(), people["African-American"], people["Caucasian"]) == (7_214, 3_696, 2_454)


def test_the_measured_penguins():
    birds = datasets.penguins()
    assert birds.species.value_counts().to_dict() == {"Adelie": 151, "Gentoo": 123, "Chinstrap": 68}
    assert list(birds.loc[0]) == ["Adelie", 39.1, 18.7, 181, 3_750]


def test_an_extract_has_each_line_once_and_none_empty():
    lines = datasets.declaration("en")
    assert len(set(lines)) == len(lines) and all(lines)
    assert any(line.startswith("No one shall be held in slavery") for line in lines)


def test_letters_of_a_pile_of_accents():
    assert letters_of("Ax" + "\u0301\u0323" * 20_000 + "z") == "axz"


def test_keras_is_told_to_be_quiet_and_to_use_tensorflow(monkeypatch):
    stand_ins = {name: ModuleType(name) for name in ("tensorflow", "keras")}
    monkeypatch.setattr(frameworks, "find_spec", stand_ins.get)
    monkeypatch.setattr(os, "environ", {"KERAS_BACKEND": "jax"})
    for name, module in stand_ins.items():
        monkeypatch.setitem(sys.modules, name, module)
    assert frameworks.load_keras() == tuple(stand_ins.values())
    assert not logging.getLogger("tensorflow").isEnabledFor(logging.WARNING)
    assert os.environ == {
        "KERAS_BACKEND": "tensorflow",
        "TF_CPP_MIN_LOG_LEVEL": "3",
        "TF_ENABLE_ONEDNN_OPTS": "0",
    }


@pytest.mark.parametrize("module", [datasets, frameworks, letters])
def test_a_star_import_gives_every_public_function(module):
    exec(f"from {module.__name__} import *", names := {})
    own = {n for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__}
    assert {name for name in own if name[0] != "_"} <= set(names)


def test_banking77s_vectors_words_and_labels_belong_to_the_same_questions():
    train, test = datasets.banking77()
    for part, each in [(train, 30), (test, 40)]:
        assert np.unique(part.y, return_counts=True)[1].tolist() == [each] * 77
        np.testing.assert_allclose(np.linalg.norm(part.vectors, axis=1), 1)
        assert all(bag.split() == sorted(bag.split()) for bag in part.bags)
        assert np.mean(["pin" in bag.split() for bag in part.bags[part.y == "change pin"]]) > 0.9
    # Even with their words sorted, today's encoder puts the questions beside their stored vectors.
    some = slice(None, None, 60)
    cosines = SentenceEncoder().transform(test.bags[some]) @ test.vectors[some].T
    assert np.mean(cosines.argmax(axis=1) == np.arange(len(cosines))) > 0.9
