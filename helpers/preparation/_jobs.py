"""Guess what each column is for. The notebook prints the guesses, for its user to overrule."""

import re
from collections.abc import Collection, Mapping

import pandas as pd

from helpers._settings import require_column

FEW = 40  # A column with no more values than this can have a dummy for each.
WELL_REPEATED = 10  # With this many rows for each value, a name or a code is worth learning.
NAMED_ID = re.compile(r"(?:\b|_)(?i:id)$|[a-z](?:Id|ID)$")
NAMED_OWNER = re.compile(
    r"id|(customer|client|patient|subject|user|account)([ _]?(no|number|id))?", re.IGNORECASE
)
NAMED_PERSONAL = re.compile(r"name|address", re.IGNORECASE)
WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]{1,2}|\S+")  # Some scripts leave no spaces.


def column_jobs(
    table: pd.DataFrame, leave_out: Collection[str] = (), categories: Collection[str] = ()
) -> dict[str, str]:
    """For each column: number, date, category, text, identifier, constant or left out."""
    if isinstance(leave_out, str) or isinstance(categories, str):
        raise TypeError("leave_out and categories take lists, as in ['age'].")
    for name in [*leave_out, *categories]:
        require_column(table, name)
    chosen = dict.fromkeys(categories, "category") | dict.fromkeys(leave_out, "left out")
    return {name: chosen.get(name) or _job(column) for name, column in table.items()}


def split_advice(table: pd.DataFrame, jobs: Mapping[str, str]) -> dict[str, list[str]]:
    """The columns that might be a `time_column`, and a `group_column`."""

    def names_a_group(name: str) -> bool:
        values = table[name].dropna()
        is_id = jobs[name] == "identifier" or _is_named_id(name)
        if not is_id and jobs[name] == "category" and values.nunique() > FEW:
            is_id = values.head(200).astype(str).str.fullmatch(r"\S*\d\S*").all()
        if not is_id or values.is_unique:
            return False
        # A label that is seldom repeated, and tells nothing else about its rows, is only reused.
        is_plain = NAMED_OWNER.fullmatch(name) or len(values) >= 2 * values.nunique()
        others = [other for other in jobs if jobs[other] == "category" and other != name]
        return bool(is_plain) or not others or _fixes_one_of(table, name, others)

    return {
        "time_column": [name for name in jobs if table[name].dtype.kind == "M"],
        "group_column": [name for name in jobs if jobs[name] != "constant" and names_a_group(name)],
    }


def _fixes_one_of(table: pd.DataFrame, name: str, others: list[str]) -> bool:
    """Whether rows that share this column's value nearly always share another column's too."""
    repeated = table[table.duplicated(name, keep=False)]
    is_fixed = (repeated.groupby(name)[others].nunique(dropna=False) == 1).mean() > 0.95
    return bool(is_fixed.any())


def _is_named_id(name: str) -> bool:
    return bool(NAMED_ID.search(name) or NAMED_OWNER.fullmatch(name))


def _job(column: pd.Series) -> str:
    values, name = column.dropna(), str(column.name)
    distinct = values.nunique()
    if distinct + column.hasnans == 1:
        return "constant"
    if column.dtype.kind == "M":
        return "date"
    is_number = column.dtype.kind in "iuf"
    mostly_differ = distinct > len(column) / 2
    if is_number and (values % 1).any():
        return "number"
    is_well_repeated = len(values) >= WELL_REPEATED * distinct
    if _is_named_id(name):
        # A shop comes up again in new rows. A customer may not, and then flatters the test.
        is_learnable = distinct <= FEW or (is_well_repeated and not NAMED_OWNER.fullmatch(name))
        return "category" if is_learnable and not mostly_differ else "identifier"
    if is_number:
        counts_rows = distinct == len(values) and values.max() - values.min() < 2 * len(column)
        return "identifier" if counts_rows and mostly_differ else "number"
    words = values.head(1_000).astype(str).map(lambda text: len(WORD.findall(text)))
    if (
        distinct > FEW
        and not is_well_repeated
        and words.mean() >= (2 if mostly_differ else 2.5)
        and not NAMED_PERSONAL.search(name)
    ):
        return "text"
    return "identifier" if mostly_differ else "category"
