"""Which columns can be predictors, and whether each is a number or a category."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers._settings import as_list, require_column, require_lists
from helpers._values import are_genotypes, folded, spelling
from helpers.analysis import keeping_spelling
from helpers.preparation import NAMED_ID, NAMED_OWNER
from helpers.tables import read_table

MOST_LEVELS = 60


def read_columns(
    path: str | Path,
    options: Mapping[str, Any],
    target: str,
    predictors: Sequence[str] | None,
    categories: Collection[str],
    count_column: str | None,
) -> pd.DataFrame:
    """`read_table`, which asks no question about a column that will not be used."""
    require_lists(predictors=predictors, categories=categories)
    options = keeping_spelling(options, [target, *(categories or [])])
    try:
        table = read_table(path, **options)
    except ValueError:
        if not predictors:
            raise
        table = None  # Not the first choice, since other columns help to settle a decimal mark.
    if table is None:
        names = read_table(path, as_given=True, **options).columns
        unused = [name for name in names if name not in [*(predictors or []), count_column]]
        table = read_table(path, **keeping_spelling(options, unused))
    for name in predictors or []:
        require_column(table, name)
    return table


def predictor_columns(
    table: pd.DataFrame,
    people: pd.Series,
    predictors: Sequence[str] | None,
    reserved: Collection[object] = (),
    missing_codes: Mapping[str, Any] | None = None,
) -> tuple[pd.DataFrame, list[str]]:
    """Each predictor as floats or as a pandas category, and notes on what was done.

    With no `predictors`, it takes every suitable column that is not `reserved`.
    """
    missing_codes = missing_codes or {}
    for name in missing_codes:
        require_column(table, name)
    if clash := [name for name in predictors or [] if name in reserved]:
        raise ValueError(f"{clash[0]!r} cannot explain itself. Take it out of predictors.")
    columns, notes = {}, []
    for name in dict.fromkeys(predictors or [name for name in table if name not in reserved]):
        column = _without(table[name][people > 0], as_list(missing_codes.get(name, [])))
        merges: list[str] = []
        if column.dtype.kind == "O" or _is_code(column):
            column, merges = _as_category(column, people)
        fault = _fault(column, people)
        doubt = _doubt(column, people)
        if predictors and fault:
            raise ValueError(f"{name!r} {fault}. Take it out of predictors.")
        if not predictors and (fault or doubt):
            notes.append(f"Left out: {name!r} {fault or doubt}.")
            continue
        notes += [f"Check: {name!r} {doubt}."] if doubt else []
        notes += merges
        columns[name] = column if column.dtype == "category" else column.astype(float)
    if not columns:
        raise ValueError(" ".join(["No column can be a predictor.", *notes]))
    return pd.DataFrame(columns).reindex(table.index), notes


def _without(column: pd.Series, codes: list[object]) -> pd.Series:
    if not codes:
        return column
    unknown = set(map(folded, codes))
    return column.mask(column.isin([v for v in column.dropna().unique() if folded(v) in unknown]))


def _is_code(column: pd.Series) -> bool:
    """Whole numbers that are named as an id, or that are two neighbours, as 0 and 1 are."""
    if column.dtype.kind not in "iuf" or (column.dropna() % 1).any():
        return False
    name = str(column.name)
    is_named_id = NAMED_ID.search(name) or NAMED_OWNER.fullmatch(name)
    return bool(is_named_id or column.max() - column.min() == 1)


def _as_category(column: pd.Series, people: pd.Series) -> tuple[pd.Series, list[str]]:
    """Each value under its commonest spelling, in order; and a note of spellings that were one."""
    sizes = people[column.index].groupby(column.map(spelling, na_action="ignore")).sum()
    is_case_telling = are_genotypes(sizes.index)
    spellings: dict[str, list[str]] = {}
    for value in sizes.sort_values(ascending=False, kind="stable").index:
        spellings.setdefault(value if is_case_telling else folded(value), []).append(value)
    level = {value: same[0] for same in spellings.values() for value in same}
    levels = sorted((same[0] for same in spellings.values()), key=_natural_order)
    values = column.map(lambda value: level[spelling(value)], na_action="ignore")
    merged = [same for same in spellings.values() if len(same) > 1]
    notes = [f"In {column.name!r}, {same} are taken for one value." for same in merged]
    return values.astype(pd.CategoricalDtype(levels)), notes


def _natural_order(level: str) -> tuple[float, str]:
    """Numbers by size, and then words by the alphabet, with 2 before 10."""
    size = float(level) if re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", level) else np.inf
    return size, re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), level.casefold())


def _fault(column: pd.Series, people: pd.Series) -> str:
    """Why the column can have no odds ratio, if it cannot."""
    distinct = column.nunique()
    known = people[column.dropna().index].sum()
    if distinct < 2:
        return "is constant: it has one value wherever it is filled in" if distinct else "is empty"
    if column.dtype.kind == "M":
        return "holds dates, where a number is needed, such as an age or the years since a start"
    if column.dtype == "category" and distinct > known / 2:
        return f"has {distinct:,} values for {known:,} people, as an id or free text does"
    if column.dtype == "category" and distinct > MOST_LEVELS:
        return (
            f"has {distinct:,} values, as an id or free text does, and a category's limit is "
            f"{MOST_LEVELS}"
        )
    return ""


def _doubt(column: pd.Series, people: pd.Series) -> str:
    """Why the column should be used only if it was asked for."""
    values = column.dropna()
    known = people[values.index].sum()
    if known < people.sum() / 2:
        return "is missing for most people"
    is_whole = values.dtype.kind in "iuf" and not (values % 1).any()
    if is_whole and values.nunique() == known and values.max() - values.min() < 1.2 * known:
        return "counts the rows, as an id does"
    return ""
