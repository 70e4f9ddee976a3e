"""For a column of texts: copies that must not straddle a split, and what a model has learnt."""

from typing import Any

import numpy as np
import pandas as pd
import regex
from numpy.typing import ArrayLike, NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import Pipeline

from helpers.preparation import sample_rows

FEWEST_GROUPS = 20
GROUPS_A_CLASS = 5
SHOWN_WORDS = 8
DETAILS = regex.compile(r"[\d\p{P}\s]+")
UNSPACED = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Han}\p{Hiragana}\p{Katakana}"
UNSPACED_RUN = regex.compile(rf"[{UNSPACED}]{{4,}}")


def copy_groups(texts: pd.Series, y: ArrayLike) -> NDArray[np.intp]:
    """One number for texts that differ only in digits, punctuation and case, as form letters do.

    Where that leaves too few to split, the digits may be the evidence. Then only exact copies
    count; and if those too are few, the same texts will come again in use, and none is grouped.
    """
    exact = texts.str.casefold().str.strip()
    for key in (exact.map(lambda text: DETAILS.sub("", text)), exact):
        groups = pd.factorize(key)[0]
        by_class = pd.Series(groups).groupby(np.asarray(y))
        is_enough = by_class.nunique() >= np.minimum(GROUPS_A_CLASS, by_class.size() // 2 + 1)
        if groups.max() + 1 >= FEWEST_GROUPS and is_enough.all():
            return groups
    return np.arange(len(texts))


def telling_words(model: Pipeline, texts: pd.Series, y: NDArray[Any], tokens: Any) -> pd.DataFrame:
    """For each class, its texts' words that do most for it alone, favouring the common ones."""

    def pieces(text: str) -> list[str]:
        return [piece for token in tokens(text.lower()) for piece in _short_runs(token)]

    some = sample_rows(y, 20_000)
    counter = CountVectorizer(analyzer=pieces, binary=True, max_features=20_000)
    counts = counter.fit_transform(texts.iloc[some])
    words = counter.get_feature_names_out()
    # Less the empty text's, so that a class's own size is no part of a word's evidence.
    log_p = np.log(np.maximum(model.predict_proba([*words, ""]), 1e-30))
    evidence = log_p[:-1] - log_p[-1]
    evidence -= evidence.mean(axis=1, keepdims=True)
    table = {}
    for name, for_class in zip(model.classes_, evidence.T, strict=True):
        in_class = np.asarray(counts[y[some] == name].sum(axis=0)).ravel()
        merit = (for_class * np.log1p(in_class)).round(3)
        best = np.argsort(-merit, kind="stable")[:SHOWN_WORDS]
        table[name] = ", ".join(words[best[merit[best] > 0]])
    return pd.Series(table).to_frame("words")


def _short_runs(token: str) -> list[str]:
    """A script without spaces gives whole phrases, which seldom recur. Cut them into threes."""
    if not UNSPACED_RUN.search(token):
        return [token]
    letters = regex.findall(r"\X", token)
    return ["".join(letters[at : at + 3]) for at in range(max(1, len(letters) - 2))]
