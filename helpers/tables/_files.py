"""From a file to numbered rows of text cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError

import openpyxl
from bs4 import UnicodeDammit

Rows = dict[int, list[str]]  # Keyed by the line on which each row starts.

MOST_MEGABYTES = 500
MOST_CELLS = 50_000_000
# Where two fit equally well the comma comes last, because it may be a decimal mark.
SEPARATORS = "\t;|,"


def require_small(size: int, what: str) -> None:
    if size > MOST_MEGABYTES * 10**6:
        raise ValueError(
            f"{what} is {size / 1e6:,.0f} MB, and the limit is {MOST_MEGABYTES} MB. "
            "Save a sample of its rows, or fewer columns, as CSV."
        )


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise ValueError(
                f"The file cannot be read with encoding={encoding!r}: {error}"
            ) from None
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup
    if text is None or "\0" in text:
        raise ValueError(
            "The file holds zero bytes or others that are not text. Save it as CSV or .xlsx (the "
            "older .xls will not do), or name its encoding, as in encoding='utf-16-le'."
        )
    if not str(found.original_encoding).startswith("utf"):
        notes.append(
            f"Read as {found.original_encoding}. If letters look wrong, give the right encoding, "
            "as in encoding='cp1250'."
        )
    return text


def text_rows(
    text: str, sep: str | None, skip: Collection[int], notes: list[str]
) -> tuple[Rows, str]:
    """The rows of delimited text, and its separator."""
    if declared := re.match(r"sep=(.)\s*[\r\n]", text):
        sep, skip = sep or declared[1], {*skip, 1}
    sample = text[:1_000_000]
    sep = sep or max(SEPARATORS, key=lambda candidate: _regular_rows(sample, candidate, skip))
    if len(sep) != 1:
        raise ValueError(f"sep must be one character, and is {sep!r}.")
    text = _without_padding_after_quotes(text.rstrip("\x1a"), sep)
    reader = csv.reader(_lines(text, skip), delimiter=sep, skipinitialspace=True, strict=True)
    rows, line, spanning, cells = {}, 1, [], 0
    try:
        for row in reader:
            rows[line], cells = row, _within_limit(cells + len(row))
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


def sheet_rows(path: Path, sheet: str | None, skip: Collection[int]) -> Rows:
    data = io.BytesIO(path.read_bytes())
    try:
        require_small(
            sum(part.file_size for part in zipfile.ZipFile(data).infolist()), "Unpacked, it"
        )
        book = openpyxl.load_workbook(data, read_only=True, data_only=True)
        for page in book.worksheets:
            page.reset_dimensions()  # Some programs record the wrong size.
        filled = [page.title for page in book.worksheets if any(map(any, page.values))]
        if sheet not in filled and (sheet is not None or len(filled) > 1):
            raise ValueError(
                f"The sheets with data are {filled}: choose one, as in sheet={filled[0]!r}."
                if filled
                else "The workbook is empty."
            )
        rows, cells = {}, 0
        for line, row in enumerate(book[sheet or filled[0]].values if filled else [], start=1):
            cells = _within_limit(cells + len(row))
            if line not in skip:
                rows[line] = ["" if cell is None else str(cell) for cell in row]
    except (zipfile.BadZipFile, KeyError, OSError, ParseError) as error:
        raise ValueError(f"{path.name} is damaged, or is not an .xlsx workbook: {error}") from None
    width = max(map(len, rows.values()), default=0)
    _within_limit(width * len(rows))
    return {line: row + [""] * (width - len(row)) for line, row in rows.items()}


def _without_padding_after_quotes(text: str, sep: str) -> str:
    """Strict reading stops an unclosed quote from swallowing rows, but it forbids such padding."""
    ends = rf"{re.escape(sep)}\r\n"
    if not re.search(rf'" +(?![^{ends}])', text):
        return text
    return re.sub(rf'(?<![^{ends}]) *+("(?:[^"]++|"")*+") *', r"\1", text)


def _within_limit(cells: int) -> int:
    if cells > MOST_CELLS:
        raise ValueError(f"The table has over {MOST_CELLS:,} cells. Save a sample of its rows.")
    return cells


def _lines(text: str, skip: Collection[int]) -> Iterator[str]:
    # Unlike splitlines, this breaks only at line ends; unlike StringIO, it takes no wide copy.
    file = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=None)
    return ("\n" if number in skip else line for number, line in enumerate(file, start=1))


def _regular_rows(text: str, sep: str, skip: Collection[int]) -> int:
    """How many of the first rows `sep` cuts into the same number of cells, two or more."""
    lines = (re.sub(r'"[^"]*"', "", line) for line in islice(_lines(text, skip), 200))
    widths = Counter(line.count(sep) for line in lines if sep in line)
    return max(widths.values(), default=0)
