"""Lesson 07's language identifier: from words' probabilities to an answer for each text."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from helpers.language._extracts import available_languages, extract, extract_codes
from helpers.language._lists import LIST_FILES, word_frequencies
from helpers.language._model import (
    Floats,
    Language,
    Languages,
    kinship,
    log_add,
    mixtures,
    noise_scores,
)
from helpers.language._table import tally
from helpers.language._words import words_of

COVERAGE = 0.9  # The share of running words that a wordfreq list is taken to hold.
BORROWED = 0.1  # The share of a one-page language's words that come from its large relatives.
NOISE_ODDS = 100  # How much better random letters must fit before the answer is None.
OVERSTATED = 0.7  # How far word lists overstate the evidence of one word. Pages hardly do.
SCORES_AT_ONCE = 500_000  # Words times languages.

Priors = Mapping[str, float] | None


@dataclass(frozen=True)
class Page:
    """A language learnt from a sample, and what it takes from each language with a word list."""

    model: Language
    borrow: float
    relatives: Floats


class LanguageIdentifier:
    """Names the language of a text, out of `languages`: by default, all that are available."""

    def __init__(self, languages: Iterable[str] | None = None) -> None:
        wanted = _items(available_languages() if languages is None else languages, "languages")
        for code in wanted:
            _require_available(code)
        self._codes: list[str] = list(dict.fromkeys(wanted))
        self._listed_codes = [code for code in self._codes if code in LIST_FILES]
        models = [
            Language.from_list(word_frequencies(code), COVERAGE)
            for code in _with_progress(self._listed_codes, len(self._codes))
        ]
        self._listed = Languages(models) if models else None
        self._pages: dict[str, Page] = {}
        for code in self._codes:
            if code not in LIST_FILES:
                text, alphabet = extract(code)
                self._pages[code] = self._page(words_of(text), BORROWED, words_of(alphabet))
        self._index_pages()

    @property
    def languages(self) -> list[str]:
        return list(self._codes)

    def add(self, code: str, text: str, borrow: float = 0) -> None:
        """Learn a language from a sample of it, which replaces any earlier sample for `code`.

        `borrow` is the share of its words to take from relatives that have word lists. Give 0.1
        to put it on a footing with the languages that are learnt from extracts.
        """
        if not (isinstance(code, str) and code and isinstance(text, str)):
            raise TypeError("add takes a code and one string of text, as in add('so', page).")
        if code in self._listed_codes:
            raise ValueError(f"{code!r} is already known from its word list: choose another code.")
        if not 0 <= borrow < 1:
            raise ValueError(f"borrow must be at least 0 and below 1, and is {borrow!r}.")
        if not (words := words_of(text)):
            raise ValueError(f"The text for {code!r} has no words to learn from.")
        self._pages[code] = self._page(words, borrow, [])
        self._codes = list(dict.fromkeys([*self._codes, code]))
        self._index_pages()

    def log_likelihoods(self, texts: Iterable[str | None]) -> Floats:
        """log P(text | language), with a row for each text and a column for each language."""
        return self._score(texts)[0]

    def predict_proba(self, texts: Iterable[str | None], priors: Priors = None) -> Floats:
        """P(language | text), supposing that it is one of `languages`.

        `priors` gives some languages' probabilities beforehand. The rest share what is left.
        """
        bias = self._log_priors(priors)
        (scores, _, temperatures) = self._score(texts)
        return softmax(scores / temperatures + bias, axis=1)

    def predict(self, texts: Iterable[str | None], priors: Priors = None) -> list[str | None]:
        """Each text's likeliest code; None for no words, an unseen script or random letters."""
        bias = self._log_priors(priors)
        (scores, noise, temperatures) = self._score(texts)
        best = np.argmax(scores / temperatures + bias, axis=1)
        fit = scores[:, np.isfinite(bias)].max(axis=1)
        refused = (noise == 0) | (noise - fit > np.log(NOISE_ODDS))
        return [None if no else self._codes[at] for at, no in zip(best, refused, strict=True)]

    def _page(self, words: list[str], borrow: float, alphabet: list[str]) -> Page:
        counts = Counter(words)
        model = Language.from_page(counts, alphabet)
        if not (borrow and self._listed):
            return Page(model, 0, np.zeros(len(self._listed_codes)))
        distinct = list(counts)
        return Page(model, borrow, kinship(self._listed.scores(distinct, noise_scores(distinct))))

    def _index_pages(self) -> None:
        if pages := list(self._pages.values()):
            self._paged = Languages([page.model for page in pages])
            self._kept = np.log1p([-page.borrow for page in pages])
            self._borrowed = np.column_stack([page.borrow * page.relatives for page in pages])

    def _log_priors(self, priors: Priors) -> Floats:
        if priors is not None and not hasattr(priors, "items"):
            raise TypeError("priors takes a dictionary, as in priors={'en': 0.8}.")
        given = dict(priors.items()) if priors is not None else {}
        for code, share in given.items():
            if code not in self._codes:
                raise ValueError(f"priors names {code!r}, which is not in this one's .languages.")
            if not (isinstance(share, Real) and 0 <= share <= 1):
                raise ValueError(f"The prior for {code!r} is {share!r}, and must be from 0 to 1.")
        left = 1 - sum(given.values())
        others = len(self._codes) - len(given)
        if left < -1e-9:
            raise ValueError(f"The priors add up to {1 - left:g}, which is over 1.")
        if left > 1e-9 and given and not others:
            raise ValueError(f"The priors name every language, but add up to only {1 - left:g}.")
        each = left / others if left > 1e-9 and others else 0
        with np.errstate(divide="ignore"):
            return np.log([given.get(code, each) for code in self._codes])

    def _score(self, texts: Iterable[str | None]) -> tuple[Floats, Floats, Floats]:
        """Each text's log-likelihoods, that of random letters, and its temperature."""
        if not self._codes:
            raise ValueError("This identifier knows no languages yet: call .add(code, text).")
        cut = [words_of(text) for text in _texts(texts)]
        which, words = pd.factorize(np.fromiter(chain.from_iterable(cut), dtype=object))
        lengths = np.fromiter(map(len, cut), np.intp)
        owners = np.repeat(np.arange(len(cut)), lengths)
        counts = tally(owners, which, (len(cut), len(words))).tocsc()
        totals = np.zeros((len(cut), len(self._codes) + 1))
        step = min(20_000, SCORES_AT_ONCE // len(self._codes) + 1)
        for start in range(0, len(words), step):
            block = counts[:, start : start + step].tocsr()
            rows = np.flatnonzero(np.diff(block.indptr))  # In a large batch, most texts are absent.
            totals[rows] += block[rows] @ self._score_words(words[start : start + step].tolist())
        place = {code: at for at, code in enumerate([*self._listed_codes, *self._pages])}
        for_one_word = 1 + OVERSTATED * len(self._listed_codes) / len(self._codes)
        temperatures = for_one_word * np.cbrt(np.maximum(lengths, 1))[:, None]
        return totals[:, [place[code] for code in self._codes]], totals[:, -1], temperatures

    def _score_words(self, words: list[str]) -> Floats:
        """The listed languages come first, then the pages, then random letters."""
        noise = noise_scores(words)
        parts = [self._listed.scores(words, noise)] if self._listed else []
        if self._pages:
            own = self._paged.scores(words, noise)
            if self._borrowed.any():
                own = log_add(self._kept + own, mixtures(parts[0], self._borrowed))
            parts.append(own)
        return np.column_stack([*parts, noise])


def _require_available(code: object) -> None:
    if isinstance(code, str) and (code in LIST_FILES or code in extract_codes()):
        return
    codes = {name: known for known, name in available_languages().items()}
    near = get_close_matches(str(code).title(), codes, n=1, cutoff=0.8)
    example = f"{codes[near[0]]} is {near[0]}" if near else "nb is Norwegian, and sh Serbo-Croat"
    raise ValueError(
        f"There is no word list for {code!r}, and no extract. available_languages() has the codes "
        f"({example}). Teach any other language with .add(code, text)."
    )


def _items(items: Iterable[Any], name: str) -> list[Any]:
    if isinstance(items, str | bytes | pd.DataFrame) or not isinstance(items, Iterable):
        raise TypeError(
            f"{name} must be a list of strings, not a {type(items).__name__}. "
            "Put a single string in square brackets."
        )
    return list(items)


def _texts(texts: Iterable[str | None]) -> Iterator[str]:
    """A gap in a column, be it None or NaN, is a text with no words."""
    if isinstance(texts, Mapping):
        raise TypeError("texts must be a list of strings. For a dictionary's, give its .values().")
    for index, text in enumerate(_items(texts, "texts")):
        if not isinstance(text, str) and pd.isna(text) is not True:
            raise TypeError(f"texts[{index}] is a {type(text).__name__}, and must be a string.")
        yield text if isinstance(text, str) else ""


def _with_progress(codes: list[str], total: int) -> Iterator[str]:
    if len(codes) <= 10:
        yield from codes
        return
    # Jupyter paints stderr as a warning; a program's stdout is its own.
    stream = sys.stdout if "ipykernel" in type(sys.stdout).__module__ else sys.stderr
    print(f"Learning {total} languages:", end="", file=stream)
    for code in codes:
        print("", code, end="", file=stream, flush=True)
        yield code
    others = total - len(codes)
    print(f", and {others} from a page each" if others else "", file=stream)
