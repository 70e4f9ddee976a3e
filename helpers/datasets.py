"""The lessons' data. All of it comes with the course or its dependencies: nothing is downloaded."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import gflanguages
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.datasets import make_blobs
from sklearn.preprocessing import normalize

__all__ = [
    "Questions",
    "banking77",
    "berkeley",
    "challenger",
    "compas",
    "declaration",
    "federalist",
    "language_records",
    "letter_counts",
    "penguins",
    "sms_counts",
    "spam",
    "ten_points",
    "wells",
]


def ten_points() -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """The features and labels of lessons 01 to 03."""
    X, blob = make_blobs(n_samples=10, n_features=2, centers=2, random_state=0)
    # The upper blob lies on the positive side of lesson 01's line, so it is class 1.
    return X, 1 - blob


def letter_counts() -> pd.DataFrame:
    """Counts of a to z in 20,000 letters of news, with a row for each language."""
    return _table("letter_counts.csv").set_index("language")


def challenger() -> pd.DataFrame:
    """The 23 shuttle flights before Challenger's: launch temperature in °F, and O-ring damage."""
    return _table("challenger.csv")


def federalist() -> pd.DataFrame:
    """A row for each of the 85 Federalist papers: its author, its length and 81 words' counts."""
    return _table("federalist_counts.csv").set_index("Paper")


def spam() -> pd.DataFrame:
    """Six measurements of 4,601 e-mails, and whether each is spam."""
    return _table("spam.csv")


def sms_counts() -> tuple[sparse.csr_array, NDArray[np.int64], list[str]]:
    """Word counts of 5,160 text messages, whether each is spam, and the word of each column."""
    entries = _table("sms_word_counts.csv", keep_default_na=False)
    rows, _ = pd.factorize(entries["message"], sort=True)
    columns, words = pd.factorize(entries["word"], sort=True)
    counts = sparse.csr_array((entries["count"], (rows, columns)))
    return counts, entries.groupby("message")["spam"].first().to_numpy(), list(words)


class Questions(NamedTuple):
    """Each question's vector, its words in alphabetical order, and its class."""

    vectors: NDArray[np.float64]
    bags: NDArray[np.object_]
    y: NDArray[np.str_]


def banking77() -> tuple[Questions, Questions]:
    """Questions to a bank, in 77 classes: 30 of each class to train on, and 40 to test."""
    with files("helpers.data").joinpath("banking77.npz").open("rb") as file:
        stored = dict(np.load(file))
    vectors = normalize(stored["vectors"].astype(float))
    words = np.split(stored["words"][stored["columns"]], stored["row_starts"][1:-1])
    counts = np.split(stored["counts"], stored["row_starts"][1:-1])
    bags = np.array([" ".join(row) for row in map(np.repeat, words, counts)], dtype=object)
    y = np.char.replace(stored["classes"], "_", " ")[stored["labels"]]
    is_test = stored["is_test"]
    train, test = (Questions(vectors[rows], bags[rows], y[rows]) for rows in (~is_test, is_test))
    return train, test


def wells() -> pd.DataFrame:
    """3,020 households in Bangladesh whose well was unsafe, and whether each switched."""
    return _table("wells.csv")


def berkeley() -> pd.DataFrame:
    """The number of applicants to six departments in 1973, for each decision and gender."""
    return _table("berkeley.csv")


def compas() -> pd.DataFrame:
    """For each race, sex and COMPAS score: the number of people, and how many were rearrested."""
    return _table("compas_counts.csv")


def penguins() -> pd.DataFrame:
    """The 342 measured penguins: species, three lengths in millimetres, and mass in grams."""
    names = {
        "Species": "species",
        "Culmen Length (mm)": "bill_length",
        "Culmen Depth (mm)": "bill_depth",
        "Flipper Length (mm)": "flipper_length",
        "Body Mass (g)": "mass",
    }
    raw = _table("penguins.csv", sep=";", decimal=",", skiprows=2, usecols=list(names))
    birds = raw.rename(columns=names).dropna(ignore_index=True)
    return birds.assign(species=birds["species"].str.split().str[0])


def declaration(code: str) -> list[str]:
    """The distinct lines of an extract of the Universal Declaration of Human Rights.

    `code` is a language, such as "it", or a language and its script, such as "ru_Cyrl". Without a
    script it is Latin if there is such an extract, and else the one that most people use.
    """
    scripts = [entry for entry in language_records().values() if code in (entry.id, entry.language)]
    usable = [entry for entry in scripts if entry.sample_text.specimen_16]
    if not usable:
        raise ValueError(
            f"There is no extract for {code!r}. Give a language code such as 'it', "
            "or one with a script, such as 'sr_Cyrl'."
        )
    language = max(
        usable, key=lambda entry: (entry.id == f"{code}_Latn", entry.population, entry.id)
    )
    specimens = [getattr(language.sample_text, f"specimen_{size}") for size in (36, 32, 21, 16)]
    return list(dict.fromkeys(filter(None, "\n".join(specimens).splitlines())))


@cache
def language_records() -> dict[str, Any]:
    return gflanguages.LoadLanguages()


def _table(name: str, **options: Any) -> pd.DataFrame:
    with files("helpers.data").joinpath(name).open("rb") as file:
        return pd.read_csv(file, **options)
