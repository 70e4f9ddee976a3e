"""Read a table as people save it, and say what was done."""

import json
import warnings
from collections.abc import Collection, Iterator
from pathlib import Path

import pandas as pd

from helpers.tables._columns import Column
from helpers.tables._convert import convert
from helpers.tables._files import decode, require_small, sheet_rows, text_rows
from helpers.tables._labels import MOST_CLASSES, folded, require_column
from helpers.tables._layout import NUMBERED, find_table

MISSING = {"?", "-", "–", "—", ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
KINDS = {"i": "f", "u": "f", "f": "f", "M": "M"}


def read_table(
    path: str | Path,
    *,
    like: pd.DataFrame | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header_line: int | None = None,
    skip_lines: Collection[int] = (),
    missing: Collection[str] = (),
    not_missing: Collection[str] = (),
    text: Collection[str] = (),
    dayfirst: bool | None = None,
    yearfirst: bool | None = None,
    latest_year: int | None = None,
    sheet: str | None = None,
    as_given: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV or .xlsx file. `.attrs["notes"]` lists what was skipped or interpreted.

    What is ambiguous or damaged raises a ValueError that names the argument which settles it.
    `like` is a table that was read before, whose columns these are to follow. `as_given` leaves
    every cell unconverted. docs/helpers.md describes the rest.
    """
    lists = {"skip_lines": skip_lines, "missing": missing, "not_missing": not_missing, "text": text}
    for name, value in lists.items():
        if isinstance(value, str | int | float):
            raise TypeError(f"{name} takes a list, as in {name}={[value]}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', and is {decimal!r}.")
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {str(path)!r}. Paths start from {Path.cwd()}.")
    require_small(path.stat().st_size)

    notes: list[str] = []
    skip, earlier = set(skip_lines), pd.DataFrame() if like is None else like
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        rows = sheet_rows(path, sheet, skip)
    else:
        rows, sep = text_rows(decode(path.read_bytes(), encoding, notes), sep, skip, notes)
    before = json.loads(earlier.attrs.get("reading", "{}"))
    marks = {*before.get("missing", MISSING), *map(str, missing)} - set(not_missing)
    cells = find_table(rows, header_line, marks, set(earlier), notes)
    # Without names, a lost column would shift those after it. Only the last ones can be spared.
    width, is_numbered = len(before.get("styles", cells.columns)), all(map(NUMBERED.match, cells))
    needs_the_first = set(earlier) == {f"column {n + 1}" for n in range(earlier.shape[1])}
    if is_numbered and 1 < cells.shape[1] != width and not needs_the_first:
        raise ValueError(
            f"This file has no header and {cells.shape[1]} columns, and the earlier one had "
            f"{width}. Keep every column in its place, even if it is empty."
        )
    if as_given:
        cells.attrs["notes"] = notes
        return cells.reset_index(drop=True)
    for name in text:
        require_column(cells, name)
    columns = [Column(column, marks) for _, column in cells.items()]
    del cells
    if found := sorted(set().union(*(column.marks for column in columns))):
        notes.append(f"Read {found} as missing. To keep one, list it in not_missing.")

    given = dict(decimal=decimal, dayfirst=dayfirst, yearfirst=yearfirst, latest_year=latest_year)
    kinds = {name: KINDS.get(dtype.kind, "O") for name, dtype in earlier.dtypes.items()}
    styles = {
        c.name: before.get("styles", {}).get(c.name, {})
        | {option: value for option, value in given.items() if value is not None}
        | {"kind": "O" if c.name in text else kinds.get(c.name, None if like is None else "O")}
        for c in columns
    }
    table = pd.DataFrame(convert(columns, styles, sep, notes), copy=False)
    for surprise in _surprises(table, earlier):
        notes.append(surprise)
        warnings.warn(surprise, stacklevel=2)
    # As one string, which pandas need not copy for every column that is taken from the table.
    table.attrs = {
        "notes": notes,
        "reading": json.dumps({"missing": sorted(marks), "styles": styles}),
    }
    return table


def _surprises(table: pd.DataFrame, earlier: pd.DataFrame) -> Iterator[str]:
    for name in table.columns.intersection(earlier.columns):
        new, old = table[name].dropna(), earlier[name].dropna()
        if len(old) and not len(new):
            yield f"Column {name!r} is empty, though it had values before."
        if len(old) and new.dtype.kind in KINDS:
            low, high = old.min(), old.max()
            odd = new[(new - high > high - low) | (low - new > high - low)]
            what = f"far outside the earlier range, {low} to {high}"
        elif 0 < old.nunique() <= MOST_CLASSES:
            odd, what = new[~new.map(folded).isin({*map(folded, old.unique())})], "not seen before"
        else:
            continue
        if len(odd):
            yield f"Column {name!r} has {len(odd):,} value(s) {what}, such as {odd.iloc[0]!s:.40}."
