"""Lesson 07's spelling model, rearranged so that a word's log-probability is a sum of weights.

Interpolation gives P(letter | context) = (count + spare * shorter) / (total + spare), which is

    shorter  *  spare / (total + spare)  *  (1 + count / (spare * shorter)).

The middle factor depends on the context alone, and the last on the n-gram alone; each is 1 for
one never seen. So every n-gram gets one weight: its own factor, and its factor as a context.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

ORDER = 5
NOVELTY = 2
ALPHABET = 100_000  # Roughly the number of letters in Unicode.
START = "<"
END = ">"
# N-grams are known by 64-bit hashes. Among ten million, the chance of any clash is about 3 in 10^6.
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

Keys = NDArray[np.uint64]


def ngrams(words: Sequence[str]) -> Iterator[tuple[NDArray[np.intp], Keys]]:
    """For n = 1 to ORDER: where each n-gram starts in the marked, joined words, and its key."""
    marked = START + (END + START).join(words) + END
    codes = np.frombuffer(marked.encode("utf-32-le"), dtype=np.uint32)
    starts = np.arange(len(codes))
    keys = codes.astype(np.uint64)
    yield starts, keys
    goes_on = np.ones(len(codes), dtype=bool)
    for length in range(1, ORDER):
        # Whole slices are far quicker than picking out the places that are still inside a word.
        goes_on = goes_on[:-1] & (codes[length - 1 : -1] != ord(END))
        keys = keys[:-1] * MULTIPLIER + codes[length:]
        starts = np.flatnonzero(goes_on)
        yield starts, keys[starts]


def train(words: Sequence[str]) -> tuple[Keys, NDArray[np.float64], float]:
    """The keys of the n-grams in `words`, their weights, and the weight of any one character."""
    levels = ngrams(words)
    _, characters = next(levels)
    gram_at, keys = pd.factorize(characters)
    counts = np.bincount(gram_at) * (keys != ord(START))
    spare = NOVELTY * np.count_nonzero(counts)
    per_character = np.log(spare / (counts.sum() + spare) / ALPHABET)
    probabilities = (counts + spare / ALPHABET) / (counts.sum() + spare)
    all_keys = [keys]
    weights = [np.log1p(counts * ALPHABET / spare)]

    for starts, level_keys in levels:
        grams, keys = pd.factorize(level_keys)
        counts = np.bincount(grams)
        example = np.empty(len(keys), dtype=np.intp)
        example[grams] = starts
        context, shorter = gram_at[example], probabilities[gram_at[example + 1]]
        totals = np.bincount(context, counts, minlength=len(probabilities))
        spares = NOVELTY * np.bincount(context, minlength=len(probabilities))
        weights[-1] -= np.log1p(totals / np.maximum(spares, 1))
        weights.append(np.log1p(counts / (spares[context] * shorter)))
        all_keys.append(keys)
        probabilities = (counts + spares[context] * shorter) / (totals + spares)[context]
        gram_at[starts] = grams
    return np.concatenate(all_keys), np.concatenate(weights), float(per_character)
