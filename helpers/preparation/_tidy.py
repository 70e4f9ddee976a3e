"""The first step of lesson 12's pipeline. Saved models hold its attributes: keep them working."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from helpers.tables._labels import MOST_CLASSES, as_list, folded, require_column

USED = ("number", "date", "category", "text")
FEWEST_ROWS, LEAST_SHARE = 5, 0.005


class Tidy(TransformerMixin, BaseEstimator):
    """Keep the columns that have a job, blank their missing codes, and fold case and spaces.

    A category's values with under five rows, or under one row in 200, become "(rare)".
    (OneHotEncoder could do that too, but is far slower at counting.)

    `like_` stands in for the training table as `read_table`'s `like`. It holds each column's
    extremes, or its values if they are few.
    """

    __module__ = "helpers.preparation"  # So that a saved model names no private module.

    def __init__(
        self, jobs: Mapping[str, str], missing_codes: Mapping[str, Any] | None = None
    ) -> None:
        self.jobs = jobs
        self.missing_codes = missing_codes

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        self.used_ = [name for name, job in self.jobs.items() if job in USED]
        if not self.used_:
            raise ValueError("No column is left to predict from. See the columns' jobs.")
        for name in [*self.used_, *(self.missing_codes or {})]:
            require_column(X, name)
        categories = [name for name in self.used_ if self.jobs[name] == "category"]
        counts = {name: self._words(X[name]).value_counts() for name in categories}
        fewest = max(FEWEST_ROWS, LEAST_SHARE * len(X))
        self.common_ = {name: list(c.index[c >= fewest]) for name, c in counts.items()}
        self.like_ = pd.DataFrame({n: _examples(X[n], n in categories) for n in self.used_})
        self.like_.attrs["reading"] = X.attrs.get("reading", "{}")
        return self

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
        which, distinct = pd.factorize(column)
        unknown = {*map(folded, self._codes(column))}
        names = ["(missing)" if name in unknown else name for name in map(folded, distinct)]
        return pd.Series(pd.Categorical([*names, "(missing)"])[which], column.index)

    def _codes(self, column: pd.Series) -> list[Any]:
        return as_list((self.missing_codes or {}).get(column.name, []))


def _examples(column: pd.Series, is_category: bool) -> pd.Series:
    is_amount = column.dtype.kind in "iufM"
    if is_amount and not (is_category and column.nunique() <= MOST_CLASSES):
        return pd.Series([column.min(), column.max()], dtype=column.dtype)
    distinct = column.dropna().drop_duplicates().reset_index(drop=True)
    if is_amount:  # As a pandas category, it is checked for unseen values and not for its range.
        return distinct.astype("category")
    return distinct if len(distinct) <= MOST_CLASSES else distinct[:0]
