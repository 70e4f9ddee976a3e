"""Guess what each column is for. The lesson prints the guesses, for the learner to overrule."""

import re
from collections.abc import Collection, Mapping

import pandas as pd

from helpers.tables._labels import require_column

FEW = 40  # A column with no more values than this can have a dummy for each.
NAMED_ID = re.compile(r"(?:\b|_)(?i:id)$|[a-z](?:Id|ID)$")
NAMED_OWNER = re.compile(r"(customer|client|patient|subject|user|account)([ _]?(no|number))?", re.I)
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
    """The columns that might be the lesson's `time_column`, and its `group_column`."""

    def names_a_group(name: str) -> bool:
        values = table[name].dropna()
        is_id = jobs[name] == "identifier" or _is_named_id(name)
        if not is_id and jobs[name] == "category" and values.nunique() > FEW:
            is_id = values.head(200).astype(str).str.fullmatch(r"\S*\d\S*").all()
        return is_id and not values.is_unique

    return {
        "time_column": [name for name in jobs if table[name].dtype.kind == "M"],
        "group_column": [name for name in jobs if jobs[name] != "constant" and names_a_group(name)],
    }


def _is_named_id(name: str) -> bool:
    return bool(NAMED_ID.search(name) or NAMED_OWNER.fullmatch(name))


def _job(column: pd.Series) -> str:
    values, name = column.dropna(), str(column.name)
    distinct = values.nunique()
    if distinct + column.hasnans == 1:
        return "constant"
    if column.dtype.kind == "M":
        return "date"
    is_number, mostly_differ = column.dtype.kind in "iuf", distinct > len(column) / 2
    if is_number and (values % 1).any():
        return "number"
    if _is_named_id(name):
        return "identifier" if distinct > FEW or mostly_differ else "category"
    if is_number:
        counts_rows = distinct == len(values) and values.max() - values.min() < 2 * len(column)
        return "identifier" if counts_rows and mostly_differ else "number"
    words = values.head(1_000).astype(str).map(lambda text: len(WORD.findall(text)))
    if (
        distinct > FEW
        and words.mean() >= (2 if mostly_differ else 2.5)
        and not NAMED_PERSONAL.search(name)
    ):
        return "text"
    return "identifier" if mostly_differ else "category"
