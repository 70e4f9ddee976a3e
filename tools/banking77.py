"""Make data/banking77.npz from Banking77's train.csv and test.csv, which are not kept here.

python -m tools.banking77 FOLDER
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

from helpers.embeddings import SentenceEncoder

TARGET = Path(__file__).parents[1] / "data/banking77.npz"
EACH_CLASS = 30
STEPS = 400  # A vector's entries are rounded to four-hundredths, so that each fits in a byte.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    train = pd.read_csv(folder / "train.csv").groupby("category").sample(EACH_CLASS, random_state=0)
    test = pd.read_csv(folder / "test.csv")
    questions = pd.concat([train, test])

    vectors = np.round(SentenceEncoder().transform(questions["text"]) * STEPS)
    if np.abs(vectors).max() > np.iinfo(np.int8).max:
        raise ValueError("An entry does not fit in a byte. Lower STEPS.")
    counter = CountVectorizer(token_pattern=r"\w+", dtype=np.uint8)
    counts = counter.fit_transform(questions["text"]).sorted_indices()  # That loses their order.
    labels, classes = pd.factorize(questions["category"].str.lower().str.rstrip("?"), sort=True)
    np.savez_compressed(
        TARGET,
        vectors=vectors.astype(np.int8),
        counts=counts.data,
        columns=counts.indices.astype(np.uint16),
        row_starts=counts.indptr,
        words=counter.get_feature_names_out().astype(str),
        labels=labels.astype(np.uint8),
        classes=classes.to_numpy(dtype=str),
        is_test=np.arange(len(questions)) >= len(train),
    )


if __name__ == "__main__":
    main()
