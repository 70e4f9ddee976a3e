"""Where a model goes wrong: within which groups of rows, and between which classes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers._settings import as_list, require_column
from helpers._values import are_genotypes, folded, spelling
from helpers.analysis._scores import owners_of, share

SHOWN_GROUPS = 10
SHOWN_CONFUSIONS = 10


def column_to_compare(
    table: pd.DataFrame, name: str, jobs: Mapping[str, str], missing_codes: Mapping[str, Any]
) -> pd.Series:
    """That column as the model would see it, with one spelling for each value and codes blanked."""
    require_column(table, name)
    column = table[name]
    codes = as_list(missing_codes.get(name, []))
    if column.dtype.kind in "iufM" and jobs[name] not in ("category", "identifier"):
        convert = pd.to_datetime if column.dtype.kind == "M" else pd.to_numeric
        return column.mask(column.isin(convert(codes)))
    spellings = column.value_counts(ascending=True).index
    if are_genotypes(spellings):
        return column.str.strip()
    commonest = {folded(value): spelling(value) for value in spellings}
    unknown = set(map(folded, codes))
    return column.map({v: commonest[folded(v)] for v in spellings if folded(v) not in unknown})


def errors_by(
    column: pd.Series,
    y: ArrayLike,
    decisions: ArrayLike,
    positive: str | None = None,
    groups: ArrayLike | None = None,
) -> pd.DataFrame:
    """The errors within each of a column's commonest values, or each quarter of its range."""
    truth = np.asarray(y)
    owners = owners_of(groups, len(column))
    wrong = np.asarray(decisions) != truth
    is_one = truth == positive
    table = {}
    for name, rows in _parts(column).items():
        kinds = {"wrong": rows}
        if positive is not None:
            kinds = {"misses": rows & is_one, "false alarms": rows & ~is_one}
        rates = {kind: share(wrong[among], owners[among]) for kind, among in kinds.items()}
        table[name] = {"rows": int(rows.sum())} | rates
    return pd.DataFrame.from_dict(table, orient="index").rename_axis(column.name)


def _parts(column: pd.Series) -> dict[str, NDArray[np.bool_]]:
    is_amount = column.dtype.kind in "iufM"
    if is_amount and column.nunique() > SHOWN_GROUPS:
        # By rank, so that a column that is mostly zero is still cut.
        quarter = (column.rank(pct=True) * 4).clip(upper=3.5) // 1
        parts = {
            _span(column[quarter == number]): quarter == number
            for number in sorted(quarter.dropna().unique())
        }
    else:
        shown = column.value_counts().loc[lambda counts: counts > 0].index[:SHOWN_GROUPS]
        parts = {str(value): column == value for value in sorted(shown)}
        parts["(the rest)"] = column.notna() & ~column.isin(shown)
    parts["(no value)"] = column.isna()
    return {name: rows.to_numpy(dtype=bool) for name, rows in parts.items() if rows.any()}


def _span(values: pd.Series) -> str:
    return f"{values.min()!s} to {values.max()!s}".replace(" 00:00:00", "")


def confusions(y: ArrayLike, decisions: ArrayLike) -> pd.DataFrame:
    """The commonest mistakes, each also as a share of its true class."""
    pairs = pd.DataFrame({"true": y, "predicted": decisions})
    wrong = pairs[pairs["true"] != pairs["predicted"]]
    counts = wrong.groupby(["true", "predicted"]).size()
    table = counts.sort_values(ascending=False, kind="stable")[:SHOWN_CONFUSIONS].to_frame("rows")
    sizes = pairs["true"].value_counts()[table.index.get_level_values("true")]
    return table.assign(**{"share of the class": table["rows"] / sizes.to_numpy()})
