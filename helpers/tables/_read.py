"""Read a table as people save it, and say what was done."""

import warnings
from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd

from helpers._settings import require_column, require_lists
from helpers.tables._columns import Column
from helpers.tables._convert import convert
from helpers.tables._delimited import text_rows
from helpers.tables._earlier import FORMAT_1, Reading, kind_of, require_in_place
from helpers.tables._encoding import decode
from helpers.tables._layout import are_numbered, find_table
from helpers.tables._limits import require_small
from helpers.tables._options import require_allowed, styles_given
from helpers.tables._paths import require_file
from helpers.tables._surprises import surprises
from helpers.tables._totals import without_totals
from helpers.tables._workbook import sheet_rows


def read_table(
    path: str | Path,
    *,
    like: pd.DataFrame | None = None,
    sep: str | None = None,
    decimal: str | Mapping[str, str] | None = None,
    encoding: str | None = None,
    header_line: int | None = None,
    skip_lines: Collection[int] = (),
    missing: Collection[str] = (),
    not_missing: Collection[str] = (),
    text: Collection[str] = (),
    dayfirst: bool | Mapping[str, bool] | None = None,
    yearfirst: bool | Mapping[str, bool] | None = None,
    latest_year: int | Mapping[str, int] | None = None,
    sheet: str | None = None,
    allow_unseen: Collection[str] = (),
    as_given: bool = False,
    fractions: bool | Mapping[str, bool] | None = None,
    totals: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or .xlsx file. `.attrs["notes"]` lists what was skipped or interpreted.

    What is ambiguous or damaged raises a ValueError that names the argument which settles it.
    `like` is a table that was read before, whose columns these are to follow. `as_given` leaves
    every cell unconverted. docs/tables.md describes the rest.
    """
    require_lists(skip_lines=skip_lines, missing=missing, not_missing=not_missing)
    require_lists(text=text, allow_unseen=allow_unseen)
    by_column = {
        "decimal": decimal,
        "dayfirst": dayfirst,
        "yearfirst": yearfirst,
        "latest_year": latest_year,
        "fractions": fractions,
    }
    require_allowed(**by_column, totals=totals)
    path = require_file(path)
    require_small(path.stat().st_size)

    notes: list[str] = []
    skip = set(skip_lines)
    earlier = pd.DataFrame() if like is None else like
    reading = Reading.of(earlier)
    marks = {*reading.missing, *map(str, missing)} - set(not_missing)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        rows = sheet_rows(path, sheet, skip, notes)
        sep = None
    else:
        content = decode(path.read_bytes(), encoding, skip, notes)
        known = {*earlier, *text}
        is_list = list(reading.styles) == ["column 1"]  # As the earlier file was.
        rows, sep = text_rows(content, sep, skip, header_line, known, is_list, notes)
        del content
    cells = find_table(rows, header_line, marks, set(earlier), text, notes)
    if like is not None and are_numbered(cells):
        require_in_place(cells.shape[1], like, len(reading.styles or like.columns), notes)
    for name in text:
        require_column(cells, name)
    styles = styles_given(cells, by_column)
    totals = totals or reading.totals
    cells = without_totals(cells, totals, marks, text, notes)
    if as_given:
        cells.attrs["notes"] = notes
        return cells.reset_index(drop=True)

    columns = [Column(cells[name], marks, notes) for name in cells]
    del cells
    for column in columns:
        column.style = reading.styles.get(column.name, {}) | styles[column.name]
        column.follows_format_1 = reading.format == FORMAT_1
        if column.name in text or (like is not None and column.name not in like):
            column.kind = "text"
        elif like is not None:
            column.kind = kind_of(like[column.name])
    if found := sorted(set().union(*(column.missing_marks for column in columns))):
        notes.append(f"Read {found} as missing. To keep one, list it in not_missing.")
    table = convert(columns, sep, notes)
    for surprise in surprises(table, earlier, allow_unseen):
        notes.append(surprise)
        warnings.warn(surprise, stacklevel=2)
    settled = Reading(reading.format, sorted(marks), {c.name: c.style for c in columns}, totals)
    table.attrs = {"notes": notes, "reading": settled.stored()}
    return table
