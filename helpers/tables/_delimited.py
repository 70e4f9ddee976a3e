"""From delimited text to numbered rows of cells."""

import csv
import re
from collections.abc import Collection
from itertools import dropwhile

from helpers.tables._limits import MOST_MEGABYTES, require_small
from helpers.tables._lines import QUOTED, Rows, lines_of, unquoted
from helpers.tables._one_column import one_column
from helpers.tables._separator import find_separator

MOST_SHARED = 1_000_000  # Past this many, looking a cell up is slow, and seldom finds it.


def text_rows(
    text: str,
    sep: str | None,
    skip: set[int],
    header_line: int | None,
    known: Collection[str],
    is_one_column: bool,
    notes: list[str],
) -> tuple[Rows, str]:
    """The rows, and their separator. `known` holds names to expect."""
    if declared := re.match(r"sep=(.)\s*[\r\n]", text):
        sep, skip = sep or declared[1], {*skip, 1}
    if sep and len(sep) != 1:
        raise ValueError(f"sep must be one character, and is {sep!r}.")
    lines = max(text.count("\n"), text.count("\r"))
    require_small(lines=lines)
    if not sep and not is_one_column:
        title = range(1, min(header_line or 1, lines + 1))
        sample = "".join(lines_of(text[:1_000_000], {*skip, *title}))
        sep = find_separator(sample, known, header_line is not None)
    if sep is None or sep == "\n":
        return one_column(text, skip, sep == "\n", notes)
    require_small(cells=lines + text.count(sep))
    if sep == "\t" and '"' in text and (rows := _one_row_a_line(text, skip)):
        return rows, sep
    return _csv_rows(text, sep, skip, notes), sep


def _csv_rows(text: str, sep: str, skip: set[int], notes: list[str]) -> Rows:
    ends = rf"{re.escape(sep)}\r\n"
    if sep != " " and re.search(rf'" +(?![^{ends}])', text):  # Strict reading forbids such padding.
        text = re.sub(rf"(?<![^{ends}]) *+({QUOTED}) *", r"\1", text)

    csv.field_size_limit(int(MOST_MEGABYTES * 10**6))
    reader = csv.reader(lines_of(text, skip), delimiter=sep, skipinitialspace=True, strict=True)
    rows = {}
    line = 1
    spanning = []
    shared: dict[str, str] = {}  # Equal cells become one object, which saves most of the memory.
    try:
        for row in reader:
            rows[line] = tuple(map(shared.setdefault, row, row))
            if len(shared) > MOST_SHARED:
                shared.clear()
            if reader.line_num > line:
                spanning.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Line {line} has a quotation mark that is not properly closed ({error}). "
            f"Mend it, or leave it out with skip_lines={sorted({*skip, line})}. "
            "If each line is one text, give sep='\\n'."
        ) from None
    if spanning:
        notes.append(f"{len(spanning):,} row(s) run over several lines, from line {spanning[0]}.")
    return rows


def _one_row_a_line(text: str, skip: set[int]) -> Rows:
    """If each line has the same number of tabs, a quotation mark cannot join lines."""
    rows = {n: line.rstrip("\n").split("\t") for n, line in enumerate(lines_of(text, skip), 1)}
    widths = [len(row) for row in rows.values() if row != [""]]
    if len(set(dropwhile(lambda width: width == 1, widths))) != 1:  # A title has no tabs.
        return {}
    return {line: tuple(map(unquoted, row)) for line, row in rows.items()}
