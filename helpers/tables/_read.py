"""Read a table as people save it, and say what was done."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from helpers.tables._columns import Column, convert
from helpers.tables._files import decode, require_small, sheet_rows, text_rows
from helpers.tables._labels import require_column
from helpers.tables._layout import find_table

MISSING = {"?", "-", "–", "—", ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}


def read_table(
    path: str | Path,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header_line: int | None = None,
    skip_lines: Collection[int] = (),
    missing: Collection[str] = (),
    not_missing: Collection[str] = (),
    text: Collection[str] = (),
    dayfirst: bool | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or .xlsx file. `.attrs["notes"]` lists what was skipped or interpreted.

    What is ambiguous or damaged raises a ValueError that names one of these arguments.

    sep, decimal, encoding: the separator, the decimal mark ("." or ",") and the text encoding.
    header_line: the line that holds the column names, counted from 1; 0 if there is none.
    skip_lines: lines to leave out, counted from 1.
    missing, not_missing: values to add to the usual marks for missing, or to remove from them.
    text: columns to keep as text.
    dayfirst: whether 01/02/2024 is the first of February.
    sheet: the name of the workbook's sheet.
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
    require_small(path.stat().st_size, path.name)

    notes: list[str] = []
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        rows = sheet_rows(path, sheet, set(skip_lines))
    else:
        rows, sep = text_rows(
            decode(path.read_bytes(), encoding, notes), sep, set(skip_lines), notes
        )
    marks = (MISSING | set(map(str, missing))) - set(not_missing)
    cells = find_table(rows, header_line, marks, notes)
    for name in text:
        require_column(cells, name)
    columns = [Column.of(cells.pop(name), marks) for name in list(cells)]
    if found := sorted(set().union(*(column.marks for column in columns))):
        notes.append(f"Read {found} as missing. To keep one, list it in not_missing.")

    # Semicolons often go with decimal commas, so there a point is not taken on trust.
    usual = None if sep == ";" else "."
    typed = convert([c for c in columns if c.name not in text], decimal, usual, dayfirst, notes)
    table = pd.DataFrame(
        {c.name: c.as_text() if c.name in text else typed[c.name] for c in columns}
    )
    table.attrs["notes"] = notes
    return table
