"""The encoder's vectors, and how it behaves as a step of a pipeline."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from helpers.embeddings import NamedProbe, SentenceEncoder, _encoder

# Columns 0, 1, 200 and 383, from sentence-transformers 6.3.0 on PyTorch.
THEIRS = {
    "Why was I charged twice?": [0.016722, 0.025626, 0.094655, -0.031133],
    "": [-0.118838, 0.048299, 0.037717, -0.015717],
    "Déjà vu: 東京 😀 £5!": [0.092944, 0.073239, 0.147814, 0.006104],
    "the card " * 100 + "pineapple " * 50: [-0.015139, -0.005771, -0.048122, 0.037311],
    "the card " * 200 + "pineapple " * 50: [-0.006482, -0.004742, -0.046888, 0.015129],
}
TEXTS = ["a private remark", "my parcel is late", "a private remark", "refund me"]


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reach the network, as ids."""
    seen, embed = [], _encoder._embed
    monkeypatch.setattr(_encoder, "_embed", lambda rows: seen.extend(rows) or embed(rows))
    return seen


def test_the_vectors_are_those_of_sentence_transformers():
    vectors = SentenceEncoder().transform(THEIRS)
    np.testing.assert_allclose(vectors[:, [0, 1, 200, 383]], list(THEIRS.values()), atol=1e-5)


def test_a_vector_does_not_depend_on_the_other_texts(monkeypatch):
    monkeypatch.setattr(_encoder, "TEXTS_A_ROUND", 25)
    monkeypatch.setattr(_encoder, "TOKENS_A_BATCH", 20)
    rng = np.random.default_rng(0)
    words = ["card", "lost", "overcharged", "no", "?"]
    texts = [" ".join(rng.choice(words, rng.integers(5))) for _ in range(60)]
    together = SentenceEncoder().transform(pd.Series(texts, index=rng.permutation(60)))
    alone = [SentenceEncoder().transform([text])[0] for text in texts]
    np.testing.assert_allclose(together, alone, atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)


def test_it_reads_254_words_and_says_which_texts_have_more():
    texts = ["a " * 254, "a " * 254 + "card", "a " * 253 + "card"]
    full, longer, other = SentenceEncoder().transform(texts)
    np.testing.assert_allclose(full, longer, atol=1e-6)
    assert np.abs(full - other).max() > 1e-3
    assert SentenceEncoder().cut_short(texts).tolist() == [False, True, False]


@pytest.mark.parametrize(("remember", "count"), [(True, 3), (False, 6)])
def test_clones_share_what_is_remembered(encoded, remember, count):
    encoder = SentenceEncoder(remember=remember)
    first, second = (clone(encoder).fit_transform(TEXTS) for _ in range(2))
    assert len(encoded) == count
    np.testing.assert_array_equal(first, second)


def test_a_saved_model_names_its_encoder_and_holds_no_text():
    model = make_pipeline(SentenceEncoder(remember=True), LogisticRegression())
    saved = pickle.dumps(model.fit(TEXTS, [0, 1, 0, 1]))
    assert b"private" not in saved
    assert b"_encoder" not in saved
    assert len(saved) < 10_000
    opened = pickle.loads(saved)
    assert opened[0].encoder_.startswith("Xenova/all-MiniLM-L6-v2@751bff3")
    np.testing.assert_allclose(opened.predict_proba(TEXTS), model.predict_proba(TEXTS), atol=1e-6)
    assert opened[0]._known == {}
    assert len(model[0]._known) == 3

    opened[0].encoder_ = "another"
    with pytest.raises(ValueError, match="needs the encoder another"):
        opened.predict(TEXTS)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ("one text", "a list or one column"),
        (pd.DataFrame({"text": ["a"]}), "a list or one column"),
        (["a", np.nan], "Item 1 is nan"),
    ],
)
def test_what_is_no_list_of_texts_is_refused(given, complaint):
    with pytest.raises(TypeError, match=complaint):
        SentenceEncoder().transform(given)


def test_no_texts_give_no_rows():
    assert SentenceEncoder().transform([]).shape == (0, 384)


def test_a_long_job_shows_progress(monkeypatch, capsys):
    SentenceEncoder().transform(TEXTS)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(_encoder, "CHARACTERS_WORTH_A_BAR", 10)
    SentenceEncoder().transform(TEXTS)
    assert "3/3" in capsys.readouterr().out


def test_once_fetched_it_opens_no_socket_and_the_runtimes_reports_are_off_before_it_loads():
    program = """
import os, sys
def watch(event, details):
    assert event not in ("socket.connect", "socket.getaddrinfo"), details
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(watch)
from helpers.embeddings import SentenceEncoder
print(SentenceEncoder().transform(["a text"]).shape)
"""
    settings = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    said = subprocess.check_output([sys.executable, "-c", program], env=settings, text=True)
    assert said.splitlines() == ["1", "(1, 384)"]


def test_a_named_probe_tells_classes_apart_by_their_names_when_their_examples_cannot():
    encoder = SentenceEncoder()
    probe = NamedProbe(C=100).fit(encoder.transform(["hello"] * 2), ["lost_card", "exchange rate"])
    asked = encoder.transform(["My card is missing", "How many euros for a pound?"])
    assert probe.predict(asked).tolist() == ["lost_card", "exchange rate"]
    assert b"_probe" not in pickle.dumps(probe)
