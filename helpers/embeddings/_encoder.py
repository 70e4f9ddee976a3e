"""Lesson 17's four steps as a scikit-learn transformer: tokens, network, mean and norm."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from tokenizers import Tokenizer
from tqdm import tqdm

from helpers.embeddings._files import NAME, NETWORK, TOKENIZER, path_of

Vectors = NDArray[np.float32]
WIDTH = 384
MOST_TOKENS = 256  # As in sentence-transformers. Two of them mark the start and the end.
TOKENS_A_BATCH = 1_024  # More is no faster, and takes more memory.
TEXTS_A_ROUND = 2_000
CHARACTERS_READ = 1_000  # Of a long text, roughly.
CHARACTERS_WORTH_A_BAR = 200_000


def tokenizer() -> Tokenizer:
    """It cuts a text off after 256 tokens, and does not pad."""
    cutter = Tokenizer.from_file(str(path_of(TOKENIZER)))
    cutter.no_padding()  # Its file pads and cuts every text to 128 tokens.
    cutter.enable_truncation(MOST_TOKENS)
    return cutter


@cache
def network() -> Any:
    """An `onnxruntime.InferenceSession`."""
    # By default ONNX Runtime reports on its use to Microsoft. Older versions need the call.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Idle threads would otherwise spin, and slow whatever runs next.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path_of(NETWORK), options, ["CPUExecutionProvider"])


_shared_tokenizer = cache(tokenizer)


class SentenceEncoder(TransformerMixin, BaseEstimator):
    """Turns each text into 384 numbers, of length 1. It learns nothing in `fit`.

    With `remember`, it and its clones encode each text once. A saved copy holds no text, vector or
    weight: only `encoder_`, the name and revision of the network that it needs.
    """

    __module__ = "helpers.embeddings"  # So that a saved model names no private module.

    def __init__(self, remember: bool = False) -> None:
        self.remember = remember
        self._known: dict[str, Vectors] = {}

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        self.encoder_ = NAME
        return self

    def transform(self, X: Iterable[str]) -> Vectors:
        if (needed := getattr(self, "encoder_", NAME)) != NAME:
            raise ValueError(f"This model needs the encoder {needed}, and this course has {NAME}.")
        texts = _as_texts(X)
        known = self._known if self.remember else {}
        new = [text for text in dict.fromkeys(texts) if text not in known]
        is_quick = sum(min(len(text), CHARACTERS_READ) for text in new) < CHARACTERS_WORTH_A_BAR
        bar = tqdm(_encoded(new), "Encoding", len(new), file=sys.stdout, disable=is_quick)
        known.update(bar)
        return np.array([known[text] for text in texts], dtype=np.float32).reshape(-1, WIDTH)

    def cut_short(self, X: Iterable[str]) -> NDArray[np.bool_]:
        """Whether each text is longer than the network reads."""
        cutter = _shared_tokenizer()
        return np.array([bool(cutter.encode(text).overflowing) for text in _as_texts(X)], bool)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        return np.array([f"embedding{column}" for column in range(WIDTH)], dtype=object)

    def __sklearn_clone__(self) -> Self:
        twin = super().__sklearn_clone__()
        twin._known = self._known
        return twin

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"remember": False, "_known": {}}


def _as_texts(X: Iterable[str]) -> list[str]:
    if isinstance(X, str) or getattr(X, "ndim", 1) != 1:
        raise TypeError('The encoder takes a list or one column of texts, as in ["a text"].')
    texts = list(X)
    for place, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"Item {place} is {text!r:.40}, and the encoder takes only text.")
    return texts


def _encoded(texts: list[str]) -> Iterator[tuple[str, Vectors]]:
    """Texts with equally many tokens share a batch, so no work is spent on padding."""
    by_length = sorted(texts, key=len)
    for start in range(0, len(texts), TEXTS_A_ROUND):
        by_count: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
        for text in by_length[start : start + TEXTS_A_ROUND]:
            ids = _shared_tokenizer().encode(text).ids
            by_count[len(ids)].append((text, ids))
        for count, alike in by_count.items():
            size = TOKENS_A_BATCH // count
            for first in range(0, len(alike), size):
                batch, rows_of_ids = zip(*alike[first : first + size], strict=True)
                yield from zip(batch, _embed(list(rows_of_ids)), strict=True)


def _embed(rows_of_ids: list[list[int]]) -> Vectors:
    ids = np.array(rows_of_ids, dtype=np.int64)
    inputs = {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
    }
    (token_vectors,) = network().run(None, inputs)
    means = token_vectors.mean(axis=1)
    return means / np.linalg.norm(means, axis=1, keepdims=True)
