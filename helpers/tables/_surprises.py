"""Compare new rows with an earlier table: what do they hold that it did not?"""

from collections.abc import Collection

import pandas as pd

from helpers._settings import require_column
from helpers._values import FEW_VALUES, folded

AMOUNTS = "iufM"  # NumPy's letters for numbers and dates.


def surprises(
    rows: pd.DataFrame, like: pd.DataFrame, allow_unseen: Collection[str] = ()
) -> list[str]:
    """A note for each column of `rows` that is empty, far out of range or has unseen values.

    A pandas `category` column of `like` lists the values that a model knows. If most rows hold
    other values, that is a ValueError, unless the column is in `allow_unseen`.
    """
    for name in allow_unseen:
        if name not in like:
            require_column(rows, name)
    shared = rows.columns.intersection(like.columns)
    notes = [_surprise(rows[name], like[name], name in allow_unseen) for name in shared]
    return [note for note in notes if note]


def _surprise(column: pd.Series, earlier: pd.Series, is_unseen_allowed: bool) -> str | None:
    is_known_list = isinstance(earlier.dtype, pd.CategoricalDtype)
    new = column.dropna()
    old = earlier.cat.categories.to_series() if is_known_list else earlier.dropna()
    if old.empty:
        return None
    if new.empty:
        return f"Column {column.name!r} is empty, though it had values before."
    if earlier.dtype.kind in AMOUNTS and new.dtype.kind in AMOUNTS:
        low, high = old.min(), old.max()
        far = new[(new - high > high - low) | (low - new > high - low)]
        return _counted(far, f"far outside the earlier range, {low} to {high}")
    if not is_known_list and old.nunique() > FEW_VALUES:
        return None  # Names or free text, where new values are to be expected.
    seen = {folded(value) for value in old.unique()}
    unseen = new[new.isin([value for value in new.unique() if folded(value) not in seen])]
    if is_known_list and not is_unseen_allowed and 2 * len(unseen) > len(column):
        raise ValueError(
            f"Column {column.name!r} has values that the model never saw in {len(unseen):,} of "
            f"{len(column):,} rows, such as {_examples(unseen)}. It knows {_examples(old)}. "
            f"Spell them as before or, if they really are new, give allow_unseen={[column.name]}."
        )
    return _counted(unseen, "not seen before")


def _counted(odd: pd.Series, what: str) -> str | None:
    if odd.empty:
        return None
    return f"Column {odd.name!r} has {len(odd):,} value(s) {what}, such as {odd.iloc[0]!s:.40}."


def _examples(values: pd.Series) -> str:
    distinct = values.drop_duplicates()
    shown = ", ".join(repr(str(value)[:40]) for value in distinct.iloc[:5])
    return f"{shown} and {len(distinct) - 5:,} more" if len(distinct) > 5 else shown
