"""Lesson 07's probability of a word, computed for many words and languages at once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import regex
from numpy.typing import NDArray
from scipy.special import softmax

from helpers.language import _spelling
from helpers.language._table import Column, Table
from helpers.language._words import is_cjk

Floats = NDArray[np.float64]

STRAY = 1e-3  # The share of words that belong to no language: names, codes, quotations.
KEYBOARD = 40  # Random typing picks from about this many letters, in most alphabets...
SYLLABLES = 400  # ...or this many, where a syllable is one sign or a cluster...
CJK_CHARACTERS = 10_000  # ...or from about this many Chinese, Japanese or Korean characters.
# Devanagari, Bengali and Tamil are not here: their long word lists can outdo 40 keys.
SYLLABIC = regex.compile(
    r"[\p{Cans}\p{Ethi}\p{Gujr}\p{Guru}\p{Khmr}\p{Knda}\p{Laoo}\p{Mlym}\p{Mymr}\p{Orya}\p{Sinh}"
    r"\p{Telu}\p{Thai}\p{Tibt}\p{Yiii}]"
)
VOTING_ROUNDS = 5


@dataclass(frozen=True)
class Language:
    listed: Column
    ngrams: Column
    per_character: float
    coverage: float

    @classmethod
    def from_list(cls, frequencies: Mapping[str, float], coverage: float) -> "Language":
        words = list(frequencies)
        keys, weights, per_character = _spelling.train(words)
        listed = _keys_of(words), np.fromiter(frequencies.values(), np.float32)
        return cls(listed, (keys, weights.astype(np.float32)), per_character, coverage)

    @classmethod
    def from_page(cls, counts: Counter[str], alphabet: Sequence[str] = ()) -> "Language":
        """`alphabet` shows the spelling model those letters that one page happens to lack."""
        total = counts.total()
        # Good and Turing: the next word is new about as often as a word has occurred just once.
        once = max(1, sum(count == 1 for count in counts.values()))
        frequencies = {word: counts[word] / total for word in [*alphabet, *counts]}
        return cls.from_list(frequencies, 1 - once / total)


class Languages:
    """Several languages side by side, each on its own."""

    def __init__(self, models: Sequence[Language]) -> None:
        self._listed = Table([model.listed for model in models])
        self._ngrams = Table([model.ngrams for model in models])
        self._coverage = np.array([model.coverage for model in models])
        self._per_character = np.array([model.per_character for model in models])

    def scores(self, words: list[str], noise: Floats) -> Floats:
        """log P(word | language), with a row for each word. `noise` is from `noise_scores`."""
        count = len(words)
        lengths = np.fromiter(map(len, words), np.intp)
        spelt: Floats = np.outer(lengths + 1, self._per_character)
        spelt += np.log((1 - STRAY) * (1 - self._coverage))
        owners = np.repeat(np.arange(count), lengths + 2)
        for starts, keys in _spelling.ngrams(words):
            spelt += self._ngrams.totals(keys, owners[starts], count)
        scores = log_add(spelt, np.log(STRAY) + noise[:, None])
        listed = self._listed.rows(_keys_of(words)).tocoo()
        found = listed.row, listed.col
        with np.errstate(divide="ignore"):  # A frequency can be 0, and so can a coverage.
            from_list = np.log((1 - STRAY) * self._coverage[listed.col] * listed.data)
        scores[found] = log_add(scores[found], from_list)
        return scores


def noise_scores(words: list[str]) -> Floats:
    """log P(word | random typing), on a keyboard for the script of its first letter."""
    which, firsts = pd.factorize(np.array(words, dtype="U1").view(np.uint32))
    keys = np.array([SYLLABLES if SYLLABIC.match(chr(first)) else KEYBOARD for first in firsts])
    is_character = np.array([is_cjk(chr(first)) for first in firsts])
    # The first letter and the end are cheap in any script, so that one stray sign is refused.
    typed = np.log(keys)[which] * (np.fromiter(map(len, words), float) - 1) + 2 * np.log(KEYBOARD)
    return -np.where(is_character[which], np.log(CJK_CHARACTERS), typed)


def kinship(scores: Floats) -> Floats:
    """The mixture of languages that best explains some words, from each one's score in each."""
    likelihoods = softmax(scores, axis=1)
    shares = np.ones(scores.shape[1])
    for _ in range(VOTING_ROUNDS):
        votes = likelihoods * shares
        shares = (votes / votes.sum(axis=1, keepdims=True)).mean(axis=0)
    return shares


def mixtures(scores: Floats, shares: Floats) -> Floats:
    """Each word's score under each column of `shares`, which weighs the columns of `scores`."""
    top = scores.max(axis=1, keepdims=True)
    with np.errstate(divide="ignore"):
        return np.log(np.exp(scores - top) @ shares) + top


def log_add(a: Floats, b: Floats) -> Floats:
    """np.logaddexp, from functions that NumPy runs several times as fast."""
    return np.maximum(a, b) + np.log1p(np.exp(-np.minimum(np.abs(a - b), 50)))


def _keys_of(words: Sequence[str]) -> NDArray[np.uint64]:
    return pd.util.hash_array(np.array(words, dtype=object), categorize=False)
