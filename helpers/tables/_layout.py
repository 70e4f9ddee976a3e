"""Find the table among a file's rows: its title, its header, and rows that do not fit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables._columns import as_text, fits, is_number_or_date
from helpers.tables._header import SAMPLE_ROWS, is_header, top_of_one_column
from helpers.tables._lines import Rows


def find_table(
    rows: Rows,
    header_line: int | None,
    missing: set[str],
    known: set[str],
    text: Collection[str],
    notes: list[str],
) -> pd.DataFrame:
    """The cells, under unique names and indexed by line. `known` and `text` hold likely names."""
    if empty := [line for line, row in rows.items() if not any(map(as_text, row))]:
        notes.append(f"Skipped {len(empty):,} line(s) that were empty or listed in skip_lines.")
    for line in empty:
        del rows[line]
    if not rows:
        raise ValueError("The file is empty.")
    if header_line and header_line not in rows:
        raise ValueError(f"header_line={header_line} names a line that is empty or does not exist.")

    if header_line is not None:
        first = header_line or min(rows)
    elif all(len(row) == 1 for row in rows.values()):
        known = known or set(text)
        first = top_of_one_column(rows, known)
    else:
        first = _first_row(rows)
    for line in [line for line in rows if line < first]:
        title = " ".join(map(as_text, rows.pop(line))).strip()
        notes.append(f"Skipped line {line}, above the table: {title[:60]!r}.")
    width = _require_one_width(rows, notes)
    names = [" ".join(unicodedata.normalize("NFC", as_text(name)).split()) for name in rows[first]]
    if header_line is None and known:
        if 2 * len(known.intersection(names)) >= min(width, len(known)):
            header_line = first
        elif are_numbered(known):
            header_line = 0
    if header_line or (header_line is None and is_header(rows, missing, notes)):
        del rows[first]
    else:
        names = [""] * width
        notes.append(f"No header, so columns are numbered. If wrong, give header_line={first}.")
    if not rows:
        raise ValueError("The file has a header and no rows. If it is data, give header_line=0.")

    lines = list(rows)
    cells = np.array(list(rows.values()), dtype=object, order="F")
    rows.clear()
    used = [j for j in range(width) if names[j] or any(map(as_text, cells[:, j]))]
    if len(used) < width:
        cells = cells[:, used]
        notes.append(f"Skipped {width - len(used)} column(s) with no name and no values.")
    columns = _unique([names[j] or f"column {place}" for place, j in enumerate(used, 1)], notes)
    return pd.DataFrame(cells, index=lines, columns=columns, dtype=object, copy=False)


def are_numbered(names: Iterable[str]) -> bool:
    return all(re.fullmatch(r"column \d+", str(name)) for name in names)


def _filled(row: Iterable[Any]) -> list[int]:
    return [place for place, cell in enumerate(row) if as_text(cell)]


def _first_row(rows: Rows) -> int:
    """The first line that is not a title."""
    rows = {line: tuple(map(as_text, row)) for line, row in islice(rows.items(), SAMPLE_ROWS)}
    sample = {line: _filled(row) for line, row in rows.items()}
    ends = Counter(filled[-1] for filled in sample.values())
    last = max(ends, key=lambda end: (ends[end], end))
    usual = np.median([len(filled) for filled in sample.values()])

    def is_title(line: int) -> bool:
        row = rows[line]
        filled = sample[line]
        below = rows.get(line + 1)
        is_data = len(row) > last and all(fits(row[j], ".") for j in filled)
        if filled[-1] >= last or is_data:
            return False
        if below is None or len(filled) <= max(1, usual / 2):
            return True
        return len(row) < len(below) and not any(map(is_number_or_date, below))

    return next(line for line in sample if not is_title(line))


def _require_one_width(rows: Rows, notes: list[str]) -> int:
    widths = Counter(map(len, reversed(rows.values())))
    first = next(iter(rows))
    width = widths.most_common(1)[0][0]
    if len(widths) == 1:
        return width
    # A separator at the end of some lines adds only an empty cell.
    needed = max(_filled(row)[-1] + 1 for row in rows.values() if len(row) == width)
    odd = [n for n, row in rows.items() if len(row) < needed or any(map(as_text, row[width:]))]
    is_short = odd == [first] and len(rows[first]) == needed - 1 > 1
    if is_short and not any(is_number_or_date(as_text(name)) for name in rows[first]):
        rows[first] = ("", *rows[first])
        notes.append("The header is one name short, so the first column was taken for row names.")
    elif odd:
        more = f" {len(odd):,} lines are like this." if len(odd) > 1 else ""
        raise ValueError(
            f"Line {odd[0]} has {len(rows[odd[0]])} cells where most have {width}, so its values "
            f"may be in the wrong columns.{more} Mend the file, or list the line in skip_lines, "
            f"as in skip_lines={odd[:10]}. If the separator was misjudged, give sep: for one "
            "column of texts, sep='\\n'."
        )
    rows.update({line: row[:needed] for line, row in rows.items()})
    return needed


def _unique(names: list[str], notes: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        new, copy = name, 1
        while new in taken:
            copy += 1
            new = f"{name} ({copy})"
        if new != name:
            notes.append(f"Another column is also called {name!r}, and is now {new!r}.")
        taken[new] = None
    return list(taken)
