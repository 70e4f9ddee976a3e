"""From a file to numbered rows of cells. A workbook's numbers and dates keep their types."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable
from itertools import dropwhile
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

Rows = dict[int, tuple[Any, ...]]  # Keyed by the line on which each row starts.

MOST_MEGABYTES, MOST_LINES, MOST_CELLS = 500, 5_000_000, 50_000_000
SEPARATORS = "\t;|,"  # In a tie the comma comes last, because it may be a decimal mark.
QUOTED = r'"(?:[^"]++|"")*+"'


def require_small(size: int = 0, lines: int = 0, cells: int = 0) -> None:
    sizes = [(size / 1e6, MOST_MEGABYTES, "MB"), (lines, MOST_LINES, "lines")]
    for count, most, unit in [*sizes, (cells, MOST_CELLS, "cells")]:
        if count > most:
            raise ValueError(f"The table has over {most:,} {unit}. Save a sample of it as CSV.")


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if not str(found.original_encoding).startswith("utf"):
        notes.append(f"Read as {found.original_encoding}. If letters look wrong, give encoding.")
    return found.unicode_markup or ""


def text_rows(text: str, sep: str | None, skip: set[int], notes: list[str]) -> tuple[Rows, str]:
    """The rows of delimited text, and its separator."""
    if "\0" in text:
        raise ValueError("The file is not text (older .xls will not do), or needs encoding named.")
    if declared := re.match(r"sep=(.)\s*[\r\n]", text):
        sep, skip = sep or declared[1], {*skip, 1}
    sep = sep or _separator("".join(_lines(text[:1_000_000], skip)))
    if len(sep) != 1:
        raise ValueError(f"sep must be one character, and is {sep!r}.")
    lines = max(text.count("\n"), text.count("\r"))
    require_small(lines=lines, cells=lines + text.count(sep))
    text = text.rstrip("\x1a")
    if sep == "\t" and '"' in text and (rows := _one_row_a_line(text, skip)):
        return rows, sep
    ends = rf"{re.escape(sep)}\r\n"
    if sep != " " and re.search(rf'" +(?![^{ends}])', text):  # Strict reading forbids such padding.
        text = re.sub(rf"(?<![^{ends}]) *+({QUOTED}) *", r"\1", text)

    csv.field_size_limit(MOST_MEGABYTES * 10**6)
    reader = csv.reader(_lines(text, skip), delimiter=sep, skipinitialspace=True, strict=True)
    rows, line, spanning = {}, 1, []
    shared: dict[str, str] = {}  # Equal cells become one object, which saves most of the memory.
    try:
        for row in reader:
            rows[line] = tuple(map(shared.setdefault, row, row))
            if reader.line_num > line:
                spanning.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Line {line} has a quotation mark that is not properly closed ({error}). "
            f"Mend it, or leave it out with skip_lines={sorted({*skip, line})}."
        ) from None
    if spanning:
        notes.append(f"{len(spanning):,} row(s) run over several lines, from line {spanning[0]}.")
    return rows, sep


def sheet_rows(path: Path, sheet: str | None, skip: set[int]) -> Rows:
    try:
        with zipfile.ZipFile(path) as archive:
            require_small(sum(part.file_size for part in archive.infolist()))
        with CalamineWorkbook.from_path(path) as book:
            names = [sheet] if sheet in book.sheet_names else book.sheet_names
            pages = [page for page in map(book.get_sheet_by_name, names) if page.end]
    except (zipfile.BadZipFile, CalamineError) as error:
        raise ValueError(f"{path.name} is damaged, or not an .xlsx workbook: {error}") from None
    filled = [page.name for page in pages]
    if len(filled) > 1 or (filled and sheet not in (None, *filled)):
        raise ValueError(f"The sheets with data are {filled}: choose, as in sheet={filled[0]!r}.")
    if not pages or not (end := pages[0].end):
        return {}
    require_small(cells=(end[0] + 1) * (end[1] + 1))
    grid = pages[0].to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in pages[0].merged_cell_ranges or []:
        # Only downwards: a title that is merged across the table must remain one cell.
        for row in grid[top + 1 : bottom + 1] if left == right <= end[1] else []:
            row[left] = grid[top][left]
    return {n: tuple(map(_stored, row)) for n, row in enumerate(grid, start=1) if n not in skip}


def _stored(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return str(cell) if isinstance(cell, bool) else cell  # True equals 1, and would merge with it.


def _lines(text: str, skip: set[int]) -> Iterable[str]:
    # Unlike splitlines, this breaks only at line ends; unlike StringIO, it takes no wide copy.
    file = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=None)
    return ("\n" if number in skip else line for number, line in enumerate(file, start=1))


def _separator(sample: str) -> str:
    """Whichever cuts the most of the first rows into the same number of cells."""
    if re.match(rf"{QUOTED}( {QUOTED})+\n", sample):  # R's write.table
        return " "
    edge = rf"[^{SEPARATORS}\n ]"
    lines = re.sub(rf"(?<!{edge}){QUOTED}(?!{edge})", "", sample).split("\n")[:200]
    widths = {sep: Counter(x.count(sep) for x in lines if sep in x) for sep in SEPARATORS}
    return max(SEPARATORS, key=lambda sep: max(widths[sep].values(), default=0))


def _one_row_a_line(text: str, skip: set[int]) -> Rows:
    """If each line has the same number of tabs, only quotes round a whole cell are quoting."""
    rows = {n: line.rstrip("\n").split("\t") for n, line in enumerate(_lines(text, skip), start=1)}
    widths = [len(row) for row in rows.values() if row != [""]]
    if len(set(dropwhile(lambda width: width == 1, widths))) != 1:  # A title has no tabs.
        return {}
    whole = re.compile(rf" *{QUOTED} *")
    return {
        line: tuple(c.strip()[1:-1].replace('""', '"') if whole.fullmatch(c) else c for c in row)
        for line, row in rows.items()
    }
