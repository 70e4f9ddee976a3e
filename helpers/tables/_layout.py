"""Find the table among a file's rows: its title, its header, and rows that do not fit."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import islice

import numpy as np
import pandas as pd

from helpers.tables._columns import NUMBER, is_number_or_date
from helpers.tables._files import Rows

SAMPLE_ROWS = 200


def find_table(
    rows: Rows, header_line: int | None, missing: Collection[str], notes: list[str]
) -> pd.DataFrame:
    """The cells as text, under unique names, and indexed by line. This empties `rows`."""
    empty = [line for line, row in rows.items() if not any(map(str.strip, row))]
    for line in empty:
        del rows[line]
    if not rows:
        raise ValueError("The file is empty.")
    if empty:
        notes.append(f"Skipped {len(empty):,} line(s) that were empty or listed in skip_lines.")
    if header_line and header_line not in rows:
        raise ValueError(f"header_line={header_line} names a line that is empty or does not exist.")

    first = _first_row(rows) if header_line is None else header_line or min(rows)
    for line in [line for line in rows if line < first]:
        title = " ".join(rows.pop(line)).strip()
        notes.append(f"Skipped line {line}, above the table: {title[:60]!r}.")
    width = _require_one_width(rows)
    names = [""] * width
    if header_line or (header_line is None and _is_header(rows, missing)):
        names = [" ".join(unicodedata.normalize("NFC", name).split()) for name in rows.pop(first)]
    else:
        notes.append(
            f"No header, so columns are numbered. If it has one, give header_line={first}."
        )
    if not rows:
        raise ValueError(
            "The file has a header and no rows. If that line is data, give header_line=0."
        )

    lines, cells = list(rows), np.array(list(rows.values()), dtype=object)
    rows.clear()
    used = [j for j in range(width) if names[j] or any(map(str.strip, cells[:, j]))]
    if len(used) < width:
        notes.append(f"Skipped {width - len(used)} column(s) with no name and no values.")
    columns = _unique([names[j] or f"column {place}" for place, j in enumerate(used, 1)], notes)
    if cells[-1, used[0]].strip(" :").casefold() in ("total", "totals", "grand total", "sum"):
        notes.append(f"Line {lines[-1]} looks like a total. If so, add it to skip_lines.")
    return pd.DataFrame(cells[:, used], index=lines, columns=columns, dtype=object, copy=False)


def _filled(row: list[str]) -> list[int]:
    return [place for place, cell in enumerate(row) if cell.strip()]


def _first_row(rows: Rows) -> int:
    """The first line that is not a title."""
    sample = {line: _filled(row) for line, row in islice(rows.items(), SAMPLE_ROWS)}
    ends = Counter(filled[-1] for filled in sample.values())
    last = max(ends, key=lambda end: (ends[end], end))
    usual = np.median([len(filled) for filled in sample.values()])

    def is_title(line: int) -> bool:
        row, filled, below = rows[line], sample[line], rows.get(line + 1)
        is_data = len(row) > last and all(NUMBER["."].fullmatch(row[j].strip()) for j in filled)
        if filled[-1] >= last or is_data:
            return False
        if below is None or len(filled) <= max(1, usual / 2):
            return True
        return len(row) < len(below) and not any(is_number_or_date(c.strip()) for c in below)

    return next(line for line in sample if not is_title(line))


def _require_one_width(rows: Rows) -> int:
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    # A separator at the end of some lines adds only an empty cell.
    needed = (
        max(_filled(row)[-1] + 1 for row in rows.values() if len(row) == width)
        if len(set(map(len, rows.values()))) > 1
        else width
    )
    odd = [
        line for line, row in rows.items() if len(row) < needed or any(map(str.strip, row[width:]))
    ]
    if odd:
        more = f" {len(odd):,} lines are like this." if len(odd) > 1 else ""
        raise ValueError(
            f"Line {odd[0]} has {len(rows[odd[0]])} cells where most have {width}, so its values "
            f"may be in the wrong columns.{more} Mend the file, or list the line in skip_lines, "
            f"as in skip_lines={odd[:10]}. If the separator was misjudged, give sep."
        )
    for line, row in rows.items():
        if len(row) != needed:
            rows[line] = row[:needed]
    return needed


def _is_header(rows: Rows, missing: Collection[str]) -> bool:
    line = next(iter(rows))
    sample = ([cell.strip() for cell in row] for row in islice(rows.values(), SAMPLE_ROWS))
    numbers, words_recur, words_over_numbers = [], [], 0
    for top, *below in zip(*sample, strict=True):
        below = [cell for cell in below if cell and cell not in missing]
        if not top or top in missing:
            continue
        if is_number_or_date(top):
            numbers.append(top)
        elif 2 * sum(map(is_number_or_date, below)) > len(below):
            words_over_numbers += 1
        else:
            words_recur.append(top in below)
    if words_over_numbers > len(numbers):
        return True
    if not numbers:
        return not (words_recur and all(words_recur))
    # Years, or pandas' 0, 1, 2, can be names as well as data.
    counts_up = (
        len(numbers) > 2
        and all(map(str.isdecimal, numbers))
        and set(np.diff(list(map(int, numbers)))) == {1}
    )
    if not words_over_numbers and (any(words_recur) or not (words_recur or counts_up)):
        return False
    raise ValueError(
        f"Line {line} could be column names or data. "
        f"Give header_line={line} if it is names, or header_line=0 if it is data."
    )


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
