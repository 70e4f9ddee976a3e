import unicodedata

import numpy as np
import pytest
import wordfreq

from helpers import datasets
from helpers.language import word_frequencies, words_of
from helpers.language._words import _WORD, cut, fold


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", "L’homme qu'il voit aujourd'hui à l'hôtel d'Œdipe"),
        ("it", "Dell'anno c'è un po' d'acqua"),
        ("en", "Don't, it's rock'n'roll o'clock: 'well-known'"),
        ("de", "Die STRASSE, die Straße"),
        ("ca", "La col·lecció"),
        ("el", "Ο ΔΡΌΜΟΣ της πόλης"),
        ("uk", "П’ять м'ячів"),
        ("ar", "كَتَبَ الكتـــاب أمس"),
        ("he", "שָׁלוֹם עולם"),
        ("fa", "می\u200cخواهم"),
        ("hi", "हिन्दी में क़िताब"),
    ],
)
def test_words_are_cut_as_wordfreq_cuts_them(code, text):
    assert words_of(text) == wordfreq.tokenize(text.replace("’", "'"), code)


@pytest.mark.parametrize("code", ["tr", "de", "fr", "ro", "vi", "el_Grek", "ru_Cyrl", "ko_Kore"])
def test_capitals_and_decomposed_accents_change_nothing(code):
    text = " ".join(datasets.declaration(code))
    for variant in (text.upper(), text.title(), unicodedata.normalize("NFD", text)):
        assert words_of(variant) == words_of(text)


def test_turkish_capitals_find_the_listed_words():
    words = words_of("IŞIK İÇİN")
    assert words == words_of("ışık için")
    assert all(word_frequencies("tr")[word] > 1e-5 for word in words)


@pytest.mark.parametrize(
    "noise",
    [
        "2024",
        "3rd",
        "a1b2c3",
        "1,000.50",
        "https://example.com/the/page?q=words",
        "(http://example.org/città)",
        "WWW.EXAMPLE.COM",
        "example.com/news",
        "example.co.uk.",
        "first.last+tag@example.org",
        "@someone",
        "😀❤️™",
        "\ud800",
    ],
    ids=ascii,
)
def test_numbers_addresses_and_symbols_are_dropped(noise):
    assert words_of(f"ciao {noise} mondo") == ["ciao", "mondo"]


def test_a_pile_of_accents_is_cut_short():
    assert len(words_of("x" + "\u0301\u0323" * 5_000)[0]) == 31


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Hello.World", "hello world"),
        ("Thanks.It works", "thanks it works"),
        ("ok.so.we go", "ok so we go"),
        ("vedi esempio.it/pagina ora", "vedi ora"),
        ("caf&eacute;&nbsp;&amp;&#160;t&#xE9;", "café té"),
        ("salt&notes; R&D", "salt notes r d"),
        ('<P>one<br/>two <a href="x y">three</a></P>', "one two three"),
        ("&lt;b&gt;one&lt;/b&gt;", "one"),
        ("<<bonjour mon ami>> if a<c and d>e", "bonjour mon ami if a c and d e"),
        ("NOOOO pleaseee, coooool", "no please cool"),
        ("<style>p{margin:0}</style><center><o:p>Ciao<!-- note -->", "ciao"),
        ("ที่a@b.comได้ ที่www.example.comได้", "ที่ ได้ ที่ ได้"),
        ("www iii", "www iii"),
        ("เปิด10โมง", "เปิด โมง"),
    ],
)
def test_text_as_people_type_and_paste_it(text, words):
    assert words_of(text) == words.split()


@pytest.mark.parametrize("seed", range(5))
def test_the_quick_way_of_cutting_agrees_with_the_pattern(seed):
    characters = list("aeébßжλ  \u0301\u200c'·-_,;!?()«»”1²\n\xa0")
    text = fold("".join(np.random.default_rng(seed).choice(characters, 5_000)))
    assert cut(text) == _WORD.findall(text)


def test_an_address_does_not_swallow_japanese():
    assert words_of("私はhttps://example.com/aを見た") == list("私はを見た")
