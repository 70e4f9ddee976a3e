"""How many people each row stands for, what happened to them, and who is left out."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from helpers._settings import require_column
from helpers._values import FEWEST_EXAMPLES, folded
from helpers.analysis import named_classes
from helpers.preparation import NAMED_OWNER

MOST_PEOPLE = 1_000_000_000
NAMED_COUNT = re.compile(r"n|num|number|counts?|freq|frequency|people|cases", re.IGNORECASE)


def people_in(
    table: pd.DataFrame,
    target: str,
    predictors: Sequence[str] | None,
    count_column: str | Literal[False] | None,
) -> pd.Series:
    """Each row's count. With None a table of counts is asked about, and with False it is not."""
    require_column(table, target)
    if count_column is None:
        _ask_about_counts(table, target, predictors or [])
    if not count_column:
        return pd.Series(1, table.index)
    require_column(table, count_column)
    if count_column in [target, *(predictors or [])]:
        raise ValueError(f"{count_column!r} is the count, so it cannot be a predictor or target.")
    counts = table[count_column]
    is_bad = ~_is_count(counts)
    if is_bad.any():
        first = counts[is_bad].iloc[0]
        raise ValueError(
            f"The count in {count_column!r} must be a whole number of people, 0 or more, but row "
            f"{np.argmax(is_bad) + 1:,} of the data has {'none' if pd.isna(first) else first}. "
            "Percentages and survey weights are not counts, and would give wrong intervals."
        )
    if not 0 < counts.astype(float).sum() <= MOST_PEOPLE:
        raise ValueError(f"{count_column!r} must add up to between 1 and {MOST_PEOPLE:,} people.")
    return counts.astype("int64")


def _is_count(column: pd.Series) -> pd.Series:
    if column.dtype.kind not in "iuf":
        numbers = pd.to_numeric(column.astype(str), errors="coerce")
        return _is_count(numbers.astype(float))
    return (column >= 0) & (column % 1 == 0)


def _ask_about_counts(table: pd.DataFrame, target: str, predictors: Sequence[str]) -> None:
    rows = table[table[target].notna()]
    others = [name for name in table if name != target]
    numbers = [name for name in others if rows[name].dtype.kind in "iuf"]
    whole = [name for name in numbers if _is_count(rows[name].dropna()).all()]
    # A column whose values seldom repeat cannot be one that pairs of rows agree on.
    repeating = [name for name in others if rows[name].nunique() <= 0.9 * len(rows)]
    for name in sorted(whole, key=lambda name: not NAMED_COUNT.fullmatch(name)):
        # A table that leaves out its empty cells has fewer pairs.
        least_paired = 0.1 if NAMED_COUNT.fullmatch(name) else 0.5
        for columns in (predictors, repeating):
            keys = [key for key in columns if key != name]
            if keys and _share_paired(rows, keys, target) > least_paired:
                raise ValueError(
                    f"Is {name!r} a count? Rows that agree on {keys} come once for each outcome, "
                    f"as in a table of counts. If so, set count_column = {name!r}, or name the "
                    "right column. If each row is one person, set count_column = False."
                )


def _share_paired(rows: pd.DataFrame, keys: list[str], target: str) -> float:
    """The share of rows with a twin of another outcome, or 0 if any has a twin of its own."""
    share = float(rows.duplicated(keys, keep=False).mean())
    return 0 if not share or rows.duplicated([*keys, target]).any() else share


def outcome_of(
    table: pd.DataFrame, target: str, positive: object, people: pd.Series, unknown: object = ()
) -> tuple[pd.Series, str]:
    """1 for an event, 0 for none and NaN for a gap; and the event in words."""
    if positive is None:
        raise ValueError(f"Set positive to the value of {target!r} whose odds you want.")
    values = pd.to_numeric(table[target].astype(str), errors="coerce")
    is_within_count = values.nunique() > 2 and values.max() > 1 and (values <= people).all()
    if is_within_count and not isinstance(positive, list | tuple | set):
        raise ValueError(
            f"Does {target!r} count each group's events? Then give each group two rows, one with "
            "the event and one without, each with its own count."
        )
    # A class needs so many rows, so a row is repeated for its first few people.
    repeated = table[[target]].loc[table.index.repeat(people.clip(upper=FEWEST_EXAMPLES))]
    labels, event = named_classes(repeated.reset_index(drop=True), target, positive, unknown)
    y = (labels == event).astype(float).where(labels.notna()).set_axis(repeated.index)
    return y[~y.index.duplicated()].reindex(table.index).rename(target), f"{target} = {event}"


def complete_rows(
    columns: pd.DataFrame, y: pd.Series, people: pd.Series
) -> tuple[pd.Series, list[str]]:
    """Which rows have no gap, and sentences that count the others."""
    gaps = pd.concat([y, columns], axis=1).isna()
    is_complete = ~gaps.any(axis=1) & (people > 0)
    kept, everyone = people[is_complete].sum(), people.sum()
    events = people[is_complete & (y == 1)].sum()
    unit = "rows" if (people == 1).all() else "people"
    lost = {name: people[gap].sum() for name, gap in gaps.items()}
    where = ", ".join(f"{name!r} lacks {count:,}" for name, count in lost.items() if count)
    dropped = f"Dropped for gaps: {everyone - kept:,} of {everyone:,} {unit}"
    dropped += f" ({1 - kept / everyone:.1%}). {where}." if where else "."
    if min(events, kept - events) < FEWEST_EXAMPLES:
        raise ValueError(
            f"{dropped} That leaves {events:,} with the event and {kept - events:,} without, and "
            f"each needs at least {FEWEST_EXAMPLES}. Take a column with gaps out of predictors."
        )
    used = f"Analysed: {kept:,} {unit}, of which {events:,} ({events / kept:.1%}) had the event."
    return is_complete, [dropped, used]


def repeated_people(rows: pd.DataFrame) -> list[str]:
    """A warning for each column that is named as a person's id is, and repeats itself."""
    ids = [name for name in rows if NAMED_OWNER.fullmatch(name) and rows[name].nunique() > 2]
    return [
        f"Repeated people: values of {name!r} recur. Every interval and p-value here assumes "
        "independent rows, and does not hold if one person has several."
        for name in ids
        if rows[name].dropna().map(folded).duplicated().any()
    ]
