"""Lesson 07's language identifier, computed for many words and languages at once."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax

from helpers.language import _spelling
from helpers.language._lists import LIST_FILES, require_listed, word_frequencies
from helpers.language._table import Column, Table, tally
from helpers.language._words import is_cjk, words_of

Floats = NDArray[np.float64]

COVERAGE = 0.9  # The share of running words that a wordfreq list is taken to hold.
STRAY = 1e-3  # The share that belong to no language: names, codes, quotations.
NOISE_ODDS = 100  # How much better random letters must fit before the answer is None.
KEYBOARD = 40  # Random typing picks from about this many letters, in any alphabet...
CJK_CHARACTERS = 10_000  # ...or from about this many Chinese, Japanese or Korean characters.
WORDS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Language:
    listed: Column
    ngrams: Column
    per_character: float
    coverage: float

    @classmethod
    def train(cls, frequencies: Mapping[str, float], coverage: float) -> "Language":
        words = list(frequencies)
        keys, weights, per_character = _spelling.train(words)
        listed = _keys_of(words), np.fromiter(frequencies.values(), np.float32)
        return cls(listed, (keys, weights.astype(np.float32)), per_character, coverage)


class LanguageIdentifier:
    """Names the language of a text, out of `languages`: wordfreq's codes, all 42 by default."""

    def __init__(self, languages: Iterable[str] | None = None) -> None:
        codes = list(LIST_FILES) if languages is None else _strings(languages, "languages")
        for code in codes:
            require_listed(code)
        self._listed_codes = set(codes)
        self._models = {
            code: Language.train(word_frequencies(code), COVERAGE)
            for code in _with_progress(list(dict.fromkeys(codes)))
        }
        self._index()

    @property
    def languages(self) -> list[str]:
        return list(self._models)

    def add(self, code: str, text: str) -> None:
        """Learn a language from a sample of it. A second sample for `code` replaces the first."""
        if not (isinstance(code, str) and code and isinstance(text, str)):
            raise TypeError("add takes a code and one string of text, as in add('so', page).")
        if code in self._listed_codes:
            raise ValueError(f"{code!r} is already known from its word list: choose another code.")
        counts = Counter(words_of(text))
        if not counts:
            raise ValueError(f"The text for {code!r} has no words to learn from.")
        total = counts.total()
        # Good and Turing: the next word is new about as often as a word has occurred just once.
        once = max(1, sum(count == 1 for count in counts.values()))
        frequencies = {word: count / total for word, count in counts.items()}
        self._models[code] = Language.train(frequencies, 1 - once / total)
        self._index()

    def log_likelihoods(self, texts: Iterable[str]) -> Floats:
        """log P(text | language), with a row for each text and a column for each language."""
        return self._score(texts)[:, :-1]

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """P(language | text) with equal priors, supposing that it is one of `languages`."""
        return softmax(self.log_likelihoods(texts), axis=1)

    def predict(self, texts: Iterable[str]) -> list[str | None]:
        """Each text's likeliest code; None for no words, an unseen script or random letters."""
        scores = self._score(texts)
        scores[:, -1] -= np.log(NOISE_ODDS)
        no_words = scores[:, 0] == 0
        answers = [*self._models, None]
        return [answers[index] for index in np.where(no_words, -1, scores.argmax(axis=1))]

    def _index(self) -> None:
        if self._models:
            self._listed = Table([model.listed for model in self._models.values()])
            self._ngrams = Table([model.ngrams for model in self._models.values()])

    def _score(self, texts: Iterable[str]) -> Floats:
        """Each text's log-likelihood in each language and, in a last column, as random letters."""
        if not self._models:
            raise ValueError("This identifier knows no languages yet: call .add(code, text).")
        cut = [words_of(text) for text in _strings(texts, "texts")]
        which, words = pd.factorize(np.fromiter(chain.from_iterable(cut), dtype=object))
        scores = np.empty((len(words), len(self._models) + 1))
        for start in range(0, len(words), WORDS_AT_ONCE):
            block = slice(start, start + WORDS_AT_ONCE)
            scores[block] = self._score_words(words[block].tolist())
        owners = np.repeat(np.arange(len(cut)), [len(text) for text in cut])
        return tally(owners, which, (len(cut), len(words))) @ scores

    def _score_words(self, words: list[str]) -> Floats:
        count, lengths = len(words), np.array([len(word) for word in words])
        coverage = np.array([model.coverage for model in self._models.values()])
        spelt = np.outer(lengths + 1, [model.per_character for model in self._models.values()])
        owners = np.repeat(np.arange(count), lengths + 2)
        for starts, keys in _spelling.ngrams(words):
            spelt += self._ngrams.totals(keys, owners[starts], count)
        listed = self._listed.totals(_keys_of(words), np.arange(count), count)
        noise = np.where(
            [is_cjk(word) for word in words],
            -np.log(CJK_CHARACTERS),
            -np.log(KEYBOARD) * (lengths + 1),
        )[:, None]
        with np.errstate(divide="ignore"):
            own = np.logaddexp(np.log(coverage * listed), np.log(1 - coverage) + spelt)
        return np.hstack([np.logaddexp(np.log(1 - STRAY) + own, np.log(STRAY) + noise), noise])


def _keys_of(words: Sequence[str]) -> NDArray[np.uint64]:
    return pd.util.hash_array(np.array(words, dtype=object), categorize=False)


def _strings(items: Iterable[str], name: str) -> list[str]:
    if isinstance(items, str | bytes | pd.DataFrame) or not isinstance(items, Iterable):
        raise TypeError(
            f"{name} must be a list of strings, not a {type(items).__name__}. "
            "Put a single string in square brackets."
        )
    strings = list(items)
    for index, item in enumerate(strings):
        if not isinstance(item, str):
            raise TypeError(f"{name}[{index}] is a {type(item).__name__}, and must be a string.")
    return strings


def _with_progress(codes: list[str]) -> Iterator[str]:
    if len(codes) <= 10:
        yield from codes
        return
    # Jupyter paints stderr as a warning; a program's stdout is its own.
    stream = sys.stdout if "ipykernel" in type(sys.stdout).__module__ else sys.stderr
    print(f"Learning {len(codes)} languages:", end="", file=stream)
    for code in codes:
        print("", code, end="", file=stream, flush=True)
        yield code
    print(file=stream)
