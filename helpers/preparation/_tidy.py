"""The first step of a table's pipeline. Saved models hold its attributes: keep them working."""

import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from helpers._settings import as_list, require_column
from helpers._values import FEW_VALUES, are_genotypes, folded
from helpers.preparation._versions import Versions

USED = ("number", "date", "category", "text")
FEWEST_ROWS = 5
ALWAYS_ROOM_FOR = 300
WELL_COVERED = 0.8  # If common values fill this share of a column, new rows should hold them too.


class Tidy(TransformerMixin, BaseEstimator):
    """Keep the columns that have a job, blank their missing codes, and fold case and spaces.

    A category's values with under five rows become "(rare)". So do the least common of more than
    300, if their dense dummies would fill over `most_cells`. Before sparse ones, give None.

    `like_` stands in for the training table as `read_table`'s `like`. It holds each column's
    extremes, or a category's values.
    """

    __module__ = "helpers.preparation"  # So that a saved model names no private module.

    def __init__(
        self,
        jobs: Mapping[str, str],
        missing_codes: Mapping[str, Any] | None = None,
        most_cells: int | None = 40_000_000,
    ) -> None:
        self.jobs = jobs
        self.missing_codes = missing_codes
        self.most_cells = most_cells

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        self.versions_ = Versions()  # First, so that it is opened before anything that may break.
        self.format_ = 2
        self.used_ = [name for name, job in self.jobs.items() if job in USED]
        if not self.used_:
            raise ValueError("No column is left to predict from. See the columns' jobs.")
        for name in [*self.used_, *(self.missing_codes or {})]:
            require_column(X, name)
        room = self.most_cells and max(ALWAYS_ROOM_FOR, self.most_cells // len(X))
        categories = [name for name in self.used_ if self.jobs[name] == "category"]
        self.cased_ = [name for name in categories if are_genotypes(X[name].dropna().unique())]
        counts = {name: self._words(X[name]).value_counts() for name in categories}
        self.common_ = {name: list(c.index[c >= FEWEST_ROWS][:room]) for name, c in counts.items()}
        self.like_ = pd.DataFrame({name: self._examples(X[name]) for name in self.used_})
        self.like_.attrs["reading"] = X.attrs.get("reading", "{}")
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({"most_cells": None, "format_": 1, "cased_": []} | state)
        if self.format_ == 1 and hasattr(self, "like_"):
            for name, common in self.common_.items():
                if self.like_[name].dtype.kind not in "iufM" and common[:1] != ["(missing)"]:
                    self.like_[name] = self.like_[name].astype("category")

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        if absent := [name for name in self.used_ if name not in X]:
            raise ValueError(f"The rows lack columns that the model uses: {absent}")
        return pd.DataFrame({name: self._tidied(X[name]) for name in self.used_}, copy=False)

    def _tidied(self, column: pd.Series) -> pd.Series:
        job = self.jobs[column.name]
        if job == "text":
            return self._words(column).astype("str").replace("(missing)", "")
        if job == "category":
            # As a pandas category, a code such as 3 cannot be taken for a number further on.
            kept = list(dict.fromkeys([*self.common_[column.name], "(rare)"]))
            return self._words(column).cat.set_categories(kept).fillna("(rare)")
        if column.dtype.kind not in ("M" if job == "date" else "iufb"):
            if column.notna().any():
                raise ValueError(
                    f"Column {column.name!r} held {job}s in training, and now holds "
                    f"{column.dropna().iloc[0]!s:.40}. Give read_table the argument like."
                )
            column = pd.Series(np.nan, column.index, "float" if job == "number" else "M8[us]")
        if job == "number":
            return column.astype("float32").mask(column.isin(pd.to_numeric(self._codes(column))))
        is_code = column.isin(pd.to_datetime(self._codes(column))) | (column.dt.year == 9999)
        return column.mask(is_code)

    def _words(self, column: pd.Series) -> pd.Series:
        fold = folded if self.format_ > 1 else _folded_as_in_format_1
        if column.name in self.cased_:
            fold = _stripped
        which, distinct = pd.factorize(column)
        unknown = {*map(fold, self._codes(column))}
        names = ["(missing)" if name in unknown else name for name in map(fold, distinct)]
        return pd.Series(pd.Categorical([*names, "(missing)"])[which], column.index)

    def _codes(self, column: pd.Series) -> list[Any]:
        return as_list((self.missing_codes or {}).get(column.name, []))

    def _examples(self, column: pd.Series) -> pd.Series:
        """New rows are held to a pandas category's values, and otherwise to the extremes."""
        if self.jobs[column.name] == "category":
            values = column.dropna()
            if values.nunique() > FEW_VALUES:
                values = values[self._words(values).isin(self.common_[column.name])]
            if len(values) >= WELL_COVERED * column.count():
                distinct = values.drop_duplicates().reset_index(drop=True)
                # A mostly blank column of words holds remarks, to which anybody may add.
                is_remarks = column.dtype.kind == "O" and column.isna().mean() > 0.5
                return distinct if is_remarks else distinct.astype("category")
        elif column.dtype.kind in "iufM":
            return pd.Series([column.min(), column.max()], dtype=column.dtype)
        return column[:0].reset_index(drop=True)


def _stripped(value: object) -> str:
    return str(value).strip()


def _folded_as_in_format_1(value: object) -> str:
    """Those models learnt texts that are equal as numbers, such as 1.10 and 1.1, as one value."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split()).casefold()
    with suppress(ValueError):
        return f"{float(text):.15g}" if len(text) < 18 else text
    return text
