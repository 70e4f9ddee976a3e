"""Turn a learner's target column into labels, or say why it cannot be."""

import pandas as pd

from helpers._settings import as_list, require_column
from helpers._values import FEWEST_EXAMPLES, WHOLE_WITH_ZEROS, folded
from helpers.tables._columns import as_text

MOST_CLASSES = 500


def class_labels(table: pd.DataFrame, target: str, unknown: object = ()) -> pd.Series:
    """Each row's class, under its commonest spelling, or NaN where `target` is missing."""
    values, found = _values(table, target, unknown)
    if len(found) > MOST_CLASSES:
        raise ValueError(
            f"{target!r} has {len(found):,} values, such as {found[:8]}, and the limit is "
            f"{MOST_CLASSES} classes. Merge them, or compare amounts with a cut-off."
        )
    spellings = table[target].value_counts(ascending=True).index
    names = {folded(name): WHOLE_WITH_ZEROS.sub(r"\1", as_text(name)) for name in spellings}
    return _enough_of_each(values.map(names), target)


def binary_labels(
    table: pd.DataFrame, target: str, positive: object, unknown: object = ()
) -> pd.Series:
    """1 where `target` is `positive` (a value or a list of them), NaN where missing, and else 0."""
    values, found = _values(table, target, unknown)
    wanted = [folded(value) for value in as_list(positive)]
    if len(found) > 2 and not isinstance(positive, list | tuple | set):
        raise ValueError(
            f"{target!r} has {len(found):,} values, such as {found[:8]}. To set some against the "
            f"rest, give a list: positive = {wanted}. To predict every class, give None. If "
            "they are misspellings, mend them. If they are amounts, compare them with a cut-off."
        )
    if absent := [value for value in wanted if value not in found]:
        raise ValueError(f"{target!r} never holds {absent[0]!r}. Set positive from {found[:20]}.")
    if set(found) <= set(wanted):
        raise ValueError(f"positive lists every value of {target!r}, so no row is in class 0.")
    return _enough_of_each(values.isin(wanted).astype(float).where(values.notna()), target)


def _values(table: pd.DataFrame, target: str, unknown: object) -> tuple[pd.Series, list[str]]:
    require_column(table, target)
    values = table[target].map({value: folded(value) for value in table[target].dropna().unique()})
    values = values.mask(values.isin({*map(folded, as_list(unknown))}))
    if len(found := values.value_counts().index.tolist()) < 2:
        raise ValueError(
            f"{target!r} holds only {found or 'missing values'}, so there is nothing to tell "
            "apart. Choose another target, or add rows with the other outcome."
        )
    return values, found


def _enough_of_each(labels: pd.Series, target: str) -> pd.Series:
    counts = labels.value_counts()
    if counts.min() < FEWEST_EXAMPLES:
        raise ValueError(
            f"Class {as_text(counts.idxmin())!r} of {target!r} has {counts.min()} row(s), and "
            f"needs at least {FEWEST_EXAMPLES}: collect more, or merge it with another."
        )
    return labels
