"""The identifier's parts, each against a slower or a published way to the same result."""

import sys
from collections import Counter

import numpy as np
import pytest
import wordfreq

from helpers import datasets, language
from helpers.language import LanguageIdentifier, available_languages, word_frequencies, words_of
from helpers.language import _identifier as identifier_module
from helpers.language._extracts import extract, name_of
from helpers.language._model import Language, Languages, mixtures, noise_scores


@pytest.fixture
def tiny_lists(monkeypatch):
    """Every list is two words: the code, and one that all share."""
    monkeypatch.setattr(identifier_module, "word_frequencies", lambda code: {code: 0.75, "x": 0.25})


def test_frequencies_are_wordfreqs_as_shares():
    ours, theirs = word_frequencies("vi"), wordfreq.get_frequency_dict("vi", "small")
    assert sum(ours.values()) == pytest.approx(1)
    ratio = theirs["người"] / theirs["đường"]
    assert ours["người"] / ours["đường"] == pytest.approx(ratio, rel=1e-3)


def test_a_lists_entries_are_cut_as_a_text_is_but_domains_are_dropped(monkeypatch):
    bands = [["a", "amazon.it", "b.c", "x1"], *[[]] * 99, ["a-b", "..it"]]
    monkeypatch.setattr(wordfreq, "read_cBpack", lambda path: bands)
    expected = {"a": 11 / 33, "b": 11 / 33, "c": 10 / 33, "it": 1 / 33}
    assert word_frequencies("it") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("code", "listed", "expected"),
    [
        ("sh", [["ljubav", "džep"], ["web"]], ["ljubav", "džep", "web", "љубав", "џеп"]),
        ("hi", [["ljubav", "这"]], ["ljubav", "这"]),
    ],
)
def test_serbian_gains_the_words_that_cyrillic_can_spell(monkeypatch, code, listed, expected):
    monkeypatch.setattr(wordfreq, "read_cBpack", lambda path: listed)
    frequencies = word_frequencies(code)
    assert sorted(frequencies) == sorted(expected)
    assert frequencies.get("љубав", frequencies["ljubav"]) == frequencies["ljubav"]


def test_a_traditional_character_is_as_common_as_its_simple_form(monkeypatch):
    monkeypatch.setattr(wordfreq, "read_cBpack", lambda path: [["这", "这", "们", "們", "們"]])
    frequencies = word_frequencies("zh")
    assert [frequencies[sign] for sign in "这這们們"] == pytest.approx([0.4, 0.4, 0.2, 0.4])


@pytest.mark.parametrize("code", ["sw", ["en"]])
def test_a_code_with_no_list_is_shown_those_with_one(code):
    with pytest.raises(ValueError, match="no word list .* are ar bg bn "):
        word_frequencies(code)


def test_the_languages_are_those_that_the_docs_describe():
    names = available_languages()
    assert len(names) == 219
    assert not {"nr", "tl"} & set(names)
    assert list(names)[42:] == sorted(list(names)[42:])
    given = [names[code] for code in ("hy", "tw", "zh", "sh")]
    assert given == ["Armenian", "Twi", "Chinese", "Bosnian, Croatian or Serbian"]
    assert not any("(" in name for name in names.values())
    assert name_of("mine") == "mine"


def test_an_extract_has_each_widely_used_script_and_no_line_twice():
    text, alphabet = extract("uz")
    assert {"a", "ж"} <= set(text) and {"a", "ж"} <= set(alphabet.split())
    lines = extract("sw")[0].splitlines()
    assert all(sum(line in other for other in lines) == 1 for line in lines)
    assert all(any(line in other for other in lines) for line in datasets.declaration("sw"))


@pytest.mark.parametrize(
    ("word", "one_in"),
    [("a", 40**2), ("abc", 40**4), ("жук", 40**4), ("กขค", 40**2 * 400**2), ("私", 10_000)],
)
def test_the_chance_of_typing_a_word_at_random(word, one_in):
    assert np.exp(-noise_scores(["other", word])[1]) == pytest.approx(one_in)


def test_a_listed_word_has_its_share_of_nine_tenths(tiny_lists):
    p = np.exp(LanguageIdentifier(["en", "it"]).log_likelihoods(["en", "x", "ж"]))
    assert 0.999 * 0.9 * 0.75 < p[0, 0] < 0.999 * (0.9 * 0.75 + 0.1)
    assert p[0, 1] < 1e-5
    np.testing.assert_allclose(p[2], 1e-3 / 40**2, rtol=0.5)  # An unseen letter is a stray.


def test_a_pages_word_has_its_share_of_what_good_and_turing_leave():
    identifier = LanguageIdentifier([])
    identifier.add("x", "seventeen " * 6 + "marmalade " * 3 + "once")
    identifier.add("none once", "seventeen " * 5)
    p = np.exp(identifier.log_likelihoods(["seventeen"])[0])
    assert 0.999 * 0.9 * 0.6 < p[0] < 0.9 * 0.6 + 0.01
    assert 0.999 * 0.8 < p[1] < 0.8 + 0.05


def test_the_alphabet_teaches_letters_that_a_page_lacks():
    page = Counter(["ab", "ab", "ba"])
    both = Languages([Language.from_page(page), Language.from_page(page, ["z"])])
    without, taught = both.scores(["zab"], np.array([-np.inf]))[0]
    assert taught > without + 5


def test_a_mixture_of_tiny_probabilities_does_not_underflow():
    scores = np.log([[0.2, 0.6], [0.1, 0.3]]) - [[5_000], [0]]
    mixed = mixtures(scores, np.array([[0.5, 0], [0.5, 0]]))
    np.testing.assert_allclose(mixed, [[np.log(0.4) - 5_000, -np.inf], [np.log(0.2), -np.inf]])


def test_a_new_sample_replaces_the_old_in_its_place(tiny_lists):
    changed, direct = LanguageIdentifier(["sw", "en", "sw"]), LanguageIdentifier(["en"])
    for identifier in (changed, direct):
        identifier.add("sw", "moja mbili mbili")
    changed.languages.clear()
    assert changed.languages == ["sw", "en"]
    np.testing.assert_array_equal(
        changed.log_likelihoods(["moja x"]), direct.log_likelihoods(["moja x"])[:, ::-1]
    )


def test_with_no_list_there_is_nothing_to_borrow():
    identifier = LanguageIdentifier([])
    identifier.add("a", "one two two")
    identifier.add("b", "one two two", borrow=0.5)
    assert np.ptp(identifier.log_likelihoods(["two three"])) == 0


def test_a_page_borrows_from_the_list_that_it_resembles(tiny_lists):
    identifier = LanguageIdentifier(["en", "fil"])
    identifier.add("plain", "fil fil")
    identifier.add("kin", "fil fil", borrow=0.5)
    _, fil, plain, kin = np.exp(identifier.log_likelihoods(["en", "x"])).T
    np.testing.assert_allclose(kin, (fil + plain) / 2, rtol=1e-3)


def test_the_temperature_follows_the_share_of_languages_with_lists(tiny_lists):
    identifier = LanguageIdentifier(["en"])
    identifier.add("y", "x x y")
    (a, b), (p, q) = identifier.log_likelihoods(["x"])[0], identifier.predict_proba(["x"])[0]
    assert np.log(p / q) == pytest.approx((a - b) / 1.35)


def test_a_text_is_refused_when_random_typing_is_a_hundred_times_likelier(tiny_lists):
    identifier = LanguageIdentifier(["en"])
    words = ["".join(word) for word in np.random.default_rng(0).choice(list("enxq"), (60, 3))]
    texts = [f"{a} {b}" for a, b in zip(words, ["x", "q", "ne"] * 20, strict=True)]
    noise = [noise_scores(words_of(text)).sum() for text in texts]
    odds = np.exp(noise - identifier.log_likelihoods(texts)[:, 0])
    assert identifier.predict(texts) == [None if ratio > 100 else "en" for ratio in odds]
    assert 5 < sum(odds > 100) < 55


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("priors", "shares"),
    [
        ({}, [1 / 3] * 3),
        ({"en": 0}, [0, 0.5, 0.5]),
        ({"en": 1}, [1, 0, 0]),
        ({"en": 0.7, "it": 0.2, "de": 0.1}, [0.7, 0.2, 0.1]),
        ({"en": 0.5, "it": 0.5 + 1e-12}, [0.5, 0.5, 0]),
    ],
)
def test_the_other_languages_share_what_the_priors_leave(tiny_lists, priors, shares):
    identifier = LanguageIdentifier(["en", "it", "de"])
    np.testing.assert_allclose(identifier.predict_proba([""], priors)[0], shares)


def test_priors_decide_between_answers_and_a_ruled_out_language_is_no_fit(tiny_lists):
    identifier = LanguageIdentifier(["en", "it"])
    assert [identifier.predict(["x"], {code: 0.6})[0] for code in ("en", "it")] == ["en", "it"]
    assert identifier.predict(["it it"], {"en": 1}) == [None]


@pytest.mark.parametrize(
    ("call", "error", "said"),
    [
        (lambda one: one.add("", "a"), TypeError, "a code and"),
        (lambda one: one.add(3, "a"), TypeError, "a code and"),
        (lambda one: one.add("x", "a", -0.1), ValueError, "at least 0"),
        (lambda one: one.predict([], {"en": 1.5}), ValueError, "from 0 to 1"),
        (lambda one: one.predict(3), TypeError, "^texts must .* not a int"),
        (lambda one: LanguageIdentifier(b"en"), TypeError, "^languages must .* not a bytes"),
        (lambda one: LanguageIdentifier(["no"]), ValueError, r"'no'.*\(nb is Norwegian"),
        (lambda one: LanguageIdentifier([["en"]]), ValueError, "no word list"),
    ],
)
def test_bad_input_is_named(tiny_lists, call, error, said):
    with pytest.raises(error, match=said):
        call(LanguageIdentifier(["en"]))


def test_progress_is_shown_over_ten_lists_and_in_jupyter_on_stdout(tiny_lists, capsys, monkeypatch):
    codes = list(available_languages())[:11]
    LanguageIdentifier([*codes[:10], "sw"])
    assert capsys.readouterr() == ("", "")
    LanguageIdentifier(codes)
    assert capsys.readouterr() == ("", f"Learning 11 languages: {' '.join(codes)}\n")
    names = {"__module__": "ipykernel.iostream", "write": sys.stdout.write, "flush": int}
    monkeypatch.setattr(sys, "stdout", type("OutStream", (), names)())
    LanguageIdentifier([*codes, "sw"])
    shown = f"Learning 12 languages: {' '.join(codes)}, and 1 from a page each\n"
    assert capsys.readouterr() == (shown, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("one<br>two", "one two"),
        ("one@example.org,two three", "three"),
        ("ftp://host one", "one"),
        ("don´t donʼt one™two", "don't don't one two"),
        ("soft\xadware", "software"),
        ("șț", "şţ"),
        ("aaah", "aah"),
        ("a.b,c:d?e(f)g«h»i“j”k„l-m", "a b c d e f g h i j k l m"),
        ("abc1 私 x", "私 x"),
    ],
)
def test_more_ways_of_typing(text, words):
    assert words_of(text) == words.split()


def test_a_star_import_gives_every_public_name():
    exec("from helpers.language import *", names := {})
    assert {name for name in dir(language) if name[0] != "_"} <= set(names)
