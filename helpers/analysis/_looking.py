"""A first look at a table: its columns, its classes, and whether each row is one example."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import binom

from helpers._settings import as_list
from helpers._values import folded, spelling
from helpers.preparation import FEW, USED, WELL_REPEATED
from helpers.tables import binary_labels, class_labels

MOST_TABLE_CLASSES = 50
LONGEST_COUNT_TABLE = 50_000


def keeping_spelling(options: Mapping[str, Any], columns: Iterable[str | None]) -> dict[str, Any]:
    """Those options for `read_table`, with `columns` kept as text too."""
    text = [*as_list(options.get("text", [])), *(name for name in columns if name is not None)]
    return {**options, "text": text}


def overview(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each column. It quotes no text, which may be somebody's name."""

    def span(column: pd.Series) -> str:
        if column.dtype.kind not in "iufM" or column.isna().all():
            return ""
        return f"{column.min()} to {column.max()}".replace(" 00:00:00", "")

    kinds = {"i": "number", "u": "number", "f": "number", "M": "date"}
    facts = {
        "read as": [kinds.get(dtype.kind, "text") for dtype in table.dtypes],
        "missing": table.isna().sum(),
        "distinct": table.nunique(),
        "range": [span(column) for _, column in table.items()],
    }
    return pd.DataFrame(facts, index=table.columns)


def named_classes(
    table: pd.DataFrame, target: str, positive: object, unknown: object = ()
) -> tuple[pd.Series, str | None]:
    """Each row's class by name, or NaN; and the name of the class to flag, if there is one."""
    if positive is None:
        labels = class_labels(table, target, unknown)
        if labels.nunique() > MOST_TABLE_CLASSES:
            raise ValueError(
                f"{target!r} has {labels.nunique()} values, and a table's limit is "
                f"{MOST_TABLE_CLASSES} classes. Merge them, or compare amounts with a cut-off."
            )
        return labels, None
    sides = binary_labels(table, target, positive, unknown)
    names = [_name_of(table[target][sides == side]) for side in (0, 1)]
    if len(names[0]) > 60:
        names[0] = f"not {names[1]}"
    return sides.map(dict(enumerate(names))), names[1]


def _name_of(values: pd.Series) -> str:
    """The commonest spelling of each value."""
    spellings = {folded(value): value for value in values.value_counts(ascending=True).index}
    return " or ".join(sorted(map(spelling, spellings.values())))


def refuse_counts(rows: pd.DataFrame, y: ArrayLike, jobs: Mapping[str, str]) -> None:
    """Stop if each kind of row comes once with each class, beside a column of whole numbers."""
    used = [name for name in jobs if jobs[name] in USED]
    if "group" in jobs.values() or len(rows) > LONGEST_COUNT_TABLE:
        return
    # A column whose values seldom repeat cannot be one that pairs of rows agree on.
    varied = [name for name in used if rows[name].nunique() > 0.75 * len(rows)]
    for name in used:
        keys = [other for other in used if other != name]
        if jobs[name] != "number" or not keys or set(varied) - {name}:
            continue
        if not ((rows[name] >= 0) & (rows[name] % 1 == 0)).all():
            continue
        kind = rows.groupby(keys, dropna=False).ngroup()
        is_once_a_class = not pd.DataFrame({"kind": kind, "y": y}).duplicated().any()
        if is_once_a_class and kind.duplicated(keep=False).mean() > 0.5:
            raise ValueError(
                f"Is {name!r} a count? Rows that agree on {keys} come once for each class, as in "
                "a table of counts, and a model needs a row for each example. To get those, save "
                f"table.loc[table.index.repeat(table[{name!r}])].drop(columns={name!r}) as a new "
                "file. If the rows are matched pairs, set group_column to the column that pairs "
                "them. For odds ratios, templates/explain.ipynb takes counts as they are."
            )


def likely_codes(rows: pd.DataFrame, y: ArrayLike, jobs: Mapping[str, str]) -> list[str]:
    """Columns of whole numbers whose neighbouring values have unrelated rates, as shops do."""
    if "group" in jobs.values():  # A group's rows would vouch for one another.
        return []
    classes = pd.factorize(np.asarray(y))[0]
    outcome = pd.Series(classes == np.bincount(classes).argmax(), rows.index)
    numbers = [name for name in jobs if jobs[name] == "number"]
    whole = [name for name in numbers if not (rows[name].dropna() % 1).any()]
    return [name for name in whole if _jumps_about(rows[name], outcome)]


def _jumps_about(column: pd.Series, outcome: pd.Series) -> bool:
    by_value = outcome.groupby(column).agg(["sum", "size"])
    if not FEW < len(by_value) <= column.count() / WELL_REPEATED:
        return False
    ones, sizes = by_value[: len(by_value) // 2 * 2].to_numpy(float).T.reshape(2, -1, 2)
    # Each pair of neighbours gets a two-sample test at 5%. A curve, however steep, fails few.
    pooled = ones.sum(axis=1) / sizes.sum(axis=1)
    variance = pooled * (1 - pooled) * (1 / sizes).sum(axis=1)
    apart = np.diff(ones / sizes).ravel() ** 2 > 4 * variance
    return bool(binom.sf(apart.sum() - 1, len(apart), 0.05) < 1e-9)
