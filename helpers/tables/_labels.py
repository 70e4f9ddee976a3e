"""Turn a learner's target column into labels, or say why it cannot be."""

import unicodedata
from contextlib import suppress
from difflib import get_close_matches

import pandas as pd

FEWEST_EXAMPLES = 5


def require_column(table: pd.DataFrame, name: str) -> None:
    if name not in table.columns:
        names = {str(column).casefold(): column for column in table.columns}
        near = [names[match] for match in get_close_matches(str(name).casefold(), names)]
        advice = f"Did you mean {' or '.join(map(repr, near))}?"
        raise ValueError(
            f"There is no column {name!r}. "
            + (advice if near else f"The columns are {list(table.columns[:50])}.")
        )


def binary_labels(table: pd.DataFrame, target: str, positive: object) -> pd.Series:
    """1 where `target` is `positive` (a value or a list of them), NaN where missing, and else 0.

    Case and spaces are ignored, and 1, 1.0 and "1" are the same value.
    """
    require_column(table, target)
    values = table[target].dropna().map(_plain)
    found = values.value_counts().index.tolist()
    listed = positive if isinstance(positive, list | tuple | set) else [positive]
    wanted = [_plain(value) for value in listed]
    if len(found) < 2:
        raise ValueError(
            f"{target!r} holds only {found or 'missing values'}, so there is nothing to tell "
            "apart. Choose another target, or add rows with the other outcome."
        )
    if len(found) > 2 and listed is not positive:
        raise ValueError(
            f"{target!r} has {len(found):,} values, such as {found[:8]}, and this model needs two. "
            f"To set some against all the rest, give a list: positive = {found[:1]}. If they are "
            "misspellings, mend them. If they are amounts, make a column that compares them with "
            "a cut-off. To predict every class, see lesson 10."
        )
    if absent := [value for value in wanted if value not in found]:
        raise ValueError(f"{target!r} never holds {absent[0]!r}. Set positive from {found[:20]}.")
    labels = values.isin(wanted)
    rarer = min(labels.sum(), (~labels).sum())
    if rarer < FEWEST_EXAMPLES:
        raise ValueError(
            f"The rarer class of {target!r} has {rarer} row(s). Training and testing need at least "
            f"{FEWEST_EXAMPLES}, and want dozens: collect more, or define the class more broadly."
        )
    return labels.astype(float).reindex(table.index)


def _plain(value: object) -> str:
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split()).casefold()
    with suppress(ValueError):
        return f"{float(text):.15g}"
    return text
