"""The languages that are learnt from a page. The sentences are model-written."""

import copy
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

from helpers import datasets, explore
from helpers.language import LanguageIdentifier, available_languages, word_frequencies, words_of
from helpers.language._extracts import extract
from helpers.language._lists import LIST_FILES
from helpers.language._model import kinship, log_add


@pytest.fixture(scope="module")
def everything():
    return LanguageIdentifier()


def test_the_default_can_still_be_taught_somali_from_a_page(everything):
    identifier, lines = copy.deepcopy(everything), datasets.declaration("so")
    identifier.add("so", " ".join(lines[::2]))
    assert identifier.languages == everything.languages
    assert set(identifier.predict(lines[1::2])) == {"so"}
    column = identifier.languages.index("so")
    now, before = (one.log_likelihoods(lines[1::2])[:, column] for one in (identifier, everything))
    assert now.sum() < before.sum()  # The page has replaced the extract, which held these lines.


def test_each_language_has_one_code_and_one_name(everything):
    names = available_languages()
    assert everything.languages == list(names)
    assert everything.languages[:42] == list(LIST_FILES)
    assert len(set(names.values())) == len(names) >= 200
    assert [names[code] for code in ("en", "ms", "sw", "ku")] == [
        "English",
        "Malay",
        "Swahili",
        "Kurdish",
    ]
    assert not {"bs", "hr", "sr", "zlm"} & set(names)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Watoto wanacheza mpira uwanjani kila siku baada ya shule", "sw"),
        ("Ek het nie geweet dat hy vandag saam met sy vrou sal kom nie", "af"),
        ("आम्ही उद्या सकाळी गावाला जाणार आहोत", "mr"),
        ("วันนี้อากาศดีมากเราไปทะเลกันเถอะ", "th"),
        ("ร้านเปิด10โมงเช้า", "th"),
        ("ዛሬ ወደ ትምህርት ቤት እሄዳለሁ", "am"),
        ("Mae'r plant yn chwarae yn yr ardd heddiw", "cy"),
        ("Ik wist niet dat hij vandaag met zijn vrouw zou komen", "nl"),
        ("The children are playing in the garden", "en"),
        ("这是我的房子", "zh"),
        ("qwrtz xkcvb plmnj", None),
        ("ᚠᚢᚦᚨ ᚱᚲ", None),
    ],
)
def test_everyday_sentences(everything, text, code):
    assert everything.predict([text]) == [code]


def test_a_language_with_no_two_letter_code_needs_many_speakers_and_a_long_extract():
    faroese, cebuano, hawaiian, santali = "fo", "ceb", "haw", "sat"
    assert {faroese, cebuano, hawaiian, santali} & set(available_languages()) == {faroese, cebuano}


def test_no_language_takes_its_own_page_for_random_letters(everything):
    codes = everything.languages[42:]
    assert everything.predict([extract(code)[0] for code in codes]) == codes


def test_pages_leave_the_listed_languages_alone_in_any_order():
    texts = datasets.declaration("gl")
    alone, mixed = LanguageIdentifier(["es", "it"]), LanguageIdentifier(["gl", "es", "sw", "it"])
    assert mixed.languages == ["gl", "es", "sw", "it"]
    np.testing.assert_allclose(
        mixed.log_likelihoods(texts)[:, [1, 3]], alone.log_likelihoods(texts)
    )
    assert LanguageIdentifier(["sw", "gl"]).predict([" ".join(texts)]) == ["gl"]


def test_an_extract_borrows_a_tenth():
    identifier = LanguageIdentifier(["nl", "af"])
    # Dutch words that the Afrikaans page lacks, and could hardly spell.
    dutch, afrikaans = identifier.log_likelihoods(["misschien", "waarschijnlijk"]).T
    np.testing.assert_allclose(np.exp(afrikaans - dutch), 0.1, rtol=1e-3)


def test_borrowing_from_one_relative_is_the_mixture():
    page, words = " ".join(datasets.declaration("pt")), list(word_frequencies("pt"))[:300]
    words = [word for word in words if words_of(word) == [word]]
    identifier = LanguageIdentifier(["es"])
    identifier.add("alone", page)
    identifier.add("borrows", page, borrow=0.25)
    spanish, alone, borrows = np.exp(identifier.log_likelihoods(words)).T
    np.testing.assert_allclose(borrows, 0.75 * alone + 0.25 * spanish)


@pytest.mark.parametrize("seed", range(5))
def test_the_shares_explain_the_words_better_than_equal_ones(seed):
    rng = np.random.default_rng(seed)
    languages = rng.dirichlet([0.1] * 200, 3)
    words = rng.choice(200, 3_000, p=[0.7, 0.3, 0] @ languages)
    shares = kinship(np.log(languages[:, words].T + 1e-300))
    np.testing.assert_allclose(shares, [0.7, 0.3, 0], atol=0.04)
    assert shares.sum() == pytest.approx(1)


def test_log_add_is_logaddexp():
    a, b = np.random.default_rng(0).normal(size=(2, 1_000)) * np.geomspace(1e-3, 1e5, 1_000)
    b[0] = -np.inf
    np.testing.assert_allclose(log_add(a, b), np.logaddexp(a, b), atol=1e-14)


def typed(identifier, text):
    explorer = explore.languages(identifier, text)
    (ax,) = explorer._figure.axes
    return ax.get_title(), [label.get_text() for label in ax.texts], explorer._caption.value


def test_the_widget_gives_names_and_says_when_it_is_not_sure(everything):
    title, labels, _ = typed(everything, "Hello")
    assert title.startswith("Not sure")
    assert any("English" in label for label in labels)
    title, _, votes = typed(everything, "आम्ही उद्या सकाळी गावाला जाणार आहोत")
    assert title == "Answer: Marathi"
    assert "<bdi>उद्या</bdi>" in votes
    assert typed(everything, "qwrtz xkcvb plmnj")[0] == "No language fits"


def test_the_widgets_bars_are_to_scale_and_its_names_are_text():
    identifier = LanguageIdentifier(["en"])
    identifier.add("<b>$x$", "zzyzx qwop blorf " * 9)
    _, _, votes = typed(identifier, "qwop zzyzx blorf the")
    assert "&lt;b&gt;$x$" in votes
    rows = BeautifulSoup(votes, "html.parser").find_all("div")[1:]
    widths = [float(re.search(r"width:([\d.]+)", row["style"])[1]) for row in rows]
    each = identifier.log_likelihoods(["qwop", "zzyzx", "blorf", "the"])
    sizes = np.abs(each[:, 1] - each[:, 0])
    assert sizes.max() > 12 and max(widths) <= 50
    np.testing.assert_allclose(np.divide(widths, max(widths)), sizes / sizes.max(), atol=0.01)
