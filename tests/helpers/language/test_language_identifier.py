import ast
import itertools
import string
from collections import defaultdict
from functools import cache
from math import exp, log

import nbformat
import numpy as np
import pandas as pd
import pytest

from helpers import datasets
from helpers.language import LanguageIdentifier, words_of
from helpers.language._lists import LIST_FILES
from tests.notebook_text import LESSONS

SOMALI = datasets.declaration("so")


@pytest.fixture(scope="module")
def listed():
    return LanguageIdentifier(LIST_FILES)


@pytest.fixture
def pair():
    return LanguageIdentifier(["en", "it"])


def lesson_functions():
    """The plain Python model, taken from lesson 07's own cells."""
    space = {"defaultdict": defaultdict, "cache": cache, "exp": exp, "log": log, "np": np}
    for cell in nbformat.read(LESSONS[7], as_version=4).cells:
        if cell.cell_type == "code":
            functions = [
                node for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)
            ]
            exec(compile(ast.Module(functions, []), "lesson", "exec"), space)
    return space


@pytest.mark.parametrize("seed", range(5))
def test_it_is_the_model_that_the_lesson_builds(seed):
    rng = np.random.default_rng(seed)
    words = words_of(
        " ".join("".join(rng.choice(list("abcé"), n)) for n in rng.integers(1, 9, 300))
    )
    sample, queries = words[:200], [*words[150:], "z", "abzab"]
    identifier = LanguageIdentifier([])
    identifier.add("x", " ".join(sample))

    lesson = lesson_functions()
    lesson["listed"] = {"x": {word: sample.count(word) / 200 for word in sample}}
    lesson["followers"] = {"x": lesson["count_followers"](set(sample))}
    lesson["coverage"] = {"x": np.mean([sample.count(word) > 1 for word in sample])}
    expected = [lesson["final_model"](word, "x") for word in queries]
    np.testing.assert_allclose(identifier.log_likelihoods(queries)[:, 0], expected, rtol=1e-6)


def test_word_probabilities_sum_to_nearly_one_and_no_more():
    identifier = LanguageIdentifier([])
    identifier.add("x", "a b ab ab ba a a aab b " * 3 + "bb")
    words = ["".join(word) for n in range(1, 12) for word in itertools.product("ab", repeat=n)]
    words = [word for word in words if words_of(word) == [word]]  # Not the stretched ones.
    assert 0.97 < np.exp(identifier.log_likelihoods(words)).sum() <= 1


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("IL TRENO PARTE DOMANI MATTINA", "it"),
        ("de\u0301ja\u0300 e\u0301te\u0301 a\u0300 co\u0302te\u0301", "fr"),
        ("no problem", "en"),
        ("I stayed at the Москва hotel last week", "en"),
        ("IŞIK", "tr"),
        ("Ово је моја кућа", "sh"),
        ("Ovo je moja kuća", "sh"),
        ("這是我的房子", "zh"),
        ("这是我的房子", "zh"),
        ("これは私の家です", "ja"),
        ("안녕하세요", "ko"),
        ("Buenos&nbsp;días&nbsp;a&nbsp;todos", "es"),
        ("nooooooo pleaseeeee", "en"),
        ("", None),
        ("2024", None),
        ("😀🎉", None),
        ("https://example.com/the-page", None),
        ("qwrtz xkcvb plmnj", None),
        ("สวัสดีครับ", None),
        ("ก", None),
    ],
)
def test_awkward_texts(listed, text, code):
    assert listed.predict([text]) == [code]
    p = listed.predict_proba([text])
    assert p.shape == (1, 42)
    assert p.sum() == pytest.approx(1)


def test_a_shared_phrase_gets_a_modest_probability(listed):
    assert listed.predict_proba(["no problem"]).max() < 0.9


@pytest.mark.parametrize("length", [20, 60, 500])
def test_random_letters_are_refused(listed, length):
    rng = np.random.default_rng(length)
    texts = [
        "".join(rng.choice(list(string.ascii_lowercase + "    "), length + 4)) for _ in range(200)
    ]
    assert listed.predict(texts).count(None) >= 180


def test_a_script_outside_the_chosen_languages_is_refused(pair):
    assert pair.predict(["Привет, как дела?", "これは私の家です", "Καλημέρα"]) == [None] * 3


def test_a_text_scores_the_same_alone_and_in_any_batch(pair):
    texts = [*datasets.declaration("it"), "", *SOMALI]
    alone = np.vstack([pair.log_likelihoods([text]) for text in texts])
    many_words = " ".join(map("".join, itertools.product(string.ascii_lowercase, repeat=3)))
    many_words += many_words.replace(" ", "x ")
    np.testing.assert_allclose(pair.log_likelihoods([many_words, *texts])[1:], alone, rtol=1e-12)


def test_adding_a_language_leaves_the_others_alone(pair):
    before = pair.log_likelihoods(SOMALI)
    pair.add("so", " ".join(SOMALI[::2]))
    assert pair.languages == ["en", "it", "so"]
    np.testing.assert_array_equal(pair.log_likelihoods(SOMALI)[:, :2], before)
    assert set(pair.predict(SOMALI[1::2])) == {"so"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sample", ["word", "word word", "all of these differ"])
def test_tiny_samples_and_huge_words_give_finite_numbers(pair, sample):
    pair.add("x", sample)
    assert np.isfinite(pair.log_likelihoods([*words_of(sample), "ab" * 50_000])).all()


def test_no_texts_give_no_answers(pair):
    assert pair.predict([]) == []
    assert pair.predict_proba([]).shape == (0, 2)


@pytest.mark.parametrize(
    ("call", "error", "said"),
    [
        (lambda pair: pair.predict("ciao"), TypeError, "square brackets"),
        (lambda pair: pair.predict_proba(["ciao", 3]), TypeError, r"texts\[1\] is a int"),
        (lambda pair: pair.predict({"a": "ciao"}), TypeError, "its .values"),
        (lambda pair: pair.predict([["ciao"]]), TypeError, "is a list"),
        (lambda pair: pair.predict([], {"fr": 0.5}), ValueError, "names 'fr'"),
        (lambda pair: pair.predict([], {"en": 0.7, "it": 0.4}), ValueError, "1.1, which is over"),
        (lambda pair: pair.predict([], {"en": 0.7, "it": 0.2}), ValueError, "only 0.9"),
        (lambda pair: pair.predict([], {"en": -0.1}), ValueError, "from 0 to 1"),
        (lambda pair: pair.predict([], {"en": np.nan}), ValueError, "from 0 to 1"),
        (lambda pair: pair.predict([], {"en": "0.5"}), ValueError, "from 0 to 1"),
        (lambda pair: pair.predict([], [0.5, 0.5]), TypeError, "a dictionary"),
        (lambda pair: pair.add("so", "waa", borrow=1), ValueError, "below 1"),
        (lambda pair: pair.add("so", SOMALI), TypeError, "one string"),
        (lambda pair: pair.add("so", "123"), ValueError, "no words"),
        (lambda pair: pair.add("en", "hello"), ValueError, "already known"),
        (lambda pair: LanguageIdentifier("en"), TypeError, "square brackets"),
        (lambda pair: LanguageIdentifier(["swahili"]), ValueError, "sw is Swahili"),
        (lambda pair: LanguageIdentifier([]).predict(["a"]), ValueError, "no languages"),
    ],
)
def test_bad_input_is_named(pair, call, error, said):
    with pytest.raises(error, match=said):
        call(pair)


def test_a_long_build_shows_progress(capsys):
    LanguageIdentifier(["ja", "ko", "zh", "vi", "hi", "ur", "he", "fil", "id", "ms", "en"])
    assert "11 languages: ja ko" in capsys.readouterr().err


@pytest.mark.parametrize("dtype", [object, "str", "string", "category"])
def test_a_gap_in_a_column_gets_no_language(pair, dtype):
    column = pd.Series(["ciao a tutti", None, np.nan, pd.NA, "hello there"], dtype=dtype)
    assert pair.predict(column) == ["it", None, None, None, "en"]
    np.testing.assert_allclose(pair.predict_proba(column, {"en": 0.8})[1], [0.8, 0.2])


@pytest.mark.parametrize("seed", range(5))
def test_priors_obey_bayes_rule_and_the_answer_is_the_likeliest(listed, seed):
    rng = np.random.default_rng(seed)
    texts, codes = ["ok", "no problem", "de la", "Ciao", *SOMALI], listed.languages
    priors = dict(
        zip(rng.choice(codes, 3, replace=False).tolist(), rng.dirichlet([1] * 4), strict=False)
    )
    rest = (1 - sum(priors.values())) / (len(codes) - 3)
    equal, p = listed.predict_proba(texts), listed.predict_proba(texts, priors)
    weighted = equal * [priors.get(code, rest) for code in codes]
    np.testing.assert_allclose(p, weighted / weighted.sum(axis=1, keepdims=True))
    assert listed.predict(texts[:4], priors) == [codes[at] for at in p[:4].argmax(axis=1)]
    assert list(equal.argmax(axis=1)) == list(listed.log_likelihoods(texts).argmax(axis=1))


def test_a_prior_settles_thin_evidence_and_not_strong(listed):
    texts = ["ok", "Il treno parte domani mattina", "qwrtz xkcvb plmnj"]
    assert listed.predict(texts)[0] != "en"
    assert listed.predict(texts, {"en": 0.8}) == ["en", "it", None]
    assert listed.predict(["ciao", "Привет, как дела?"], {"en": 1}) == ["en", None]


def test_the_temperature_is_the_lessons(pair):
    for text, temperature in [("pizza", 1.7), ("no " * 8, 3.4)]:
        (en, it), p = pair.log_likelihoods([text])[0], pair.predict_proba([text])[0]
        assert np.log(p[0] / p[1]) == pytest.approx((en - it) / temperature)
