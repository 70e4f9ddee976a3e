"""`SentenceEncoder` beside sentence-transformers, on a CSV file's column called "text"."""

import argparse
import contextlib
import io
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sentence_transformers import SentenceTransformer

from helpers.embeddings import SentenceEncoder

ROUNDS = 3


def timed(encode: Callable[[list[str]], np.ndarray], texts: list[str]) -> tuple[float, np.ndarray]:
    with contextlib.redirect_stdout(io.StringIO()):
        start = time.perf_counter()
        vectors = encode(texts)
        return time.perf_counter() - start, vectors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    # Ours encodes a repeated text once, which would flatter it.
    short = pd.read_csv(parser.parse_args().file)["text"].drop_duplicates().tolist()
    theirs = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    rivals = [partial(theirs.encode, batch_size=size) for size in (32, 128)]
    encoders: list[Callable[..., np.ndarray]] = [SentenceEncoder().transform, *rivals]
    print("| Texts | Ours, a second | Against sentence-transformers | Largest difference |")
    print("|---|--:|--:|--:|")
    for joined in (1, 10, 30):
        texts = [" ".join(short[at : at + joined]) for at in range(0, len(short), joined)]
        rounds = [[timed(encode, texts) for encode in encoders] for _ in range(ROUNDS)]
        ours, *others = np.min([[seconds for seconds, _ in one] for one in rounds], axis=0)
        gap = np.abs(rounds[0][0][1] - rounds[0][1][1]).max()
        words = np.mean([len(text.split()) for text in texts])
        speed = f"{len(texts) / ours:,.0f} | {min(others) / ours:.2f} times as fast"
        print(f"| {len(texts):,} of {words:.0f} words | {speed} | {gap:.0e} |", flush=True)


if __name__ == "__main__":
    main()
