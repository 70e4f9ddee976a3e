"""Tell a row of names from a row of data."""

import re
from collections.abc import Collection
from itertools import islice

import numpy as np

from helpers.tables._columns import as_text, is_number_or_date
from helpers.tables._lines import Rows

SAMPLE_ROWS = 200
MOST_TITLE_LINES = 5


def is_header(rows: Rows, missing: set[str], notes: list[str]) -> bool:
    line = next(iter(rows))
    sample = (map(as_text, row) for row in islice(rows.values(), SAMPLE_ROWS))
    numbers = []
    words_recur = []
    words_over_numbers = 0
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
    if len(rows[line]) == 1 and not numbers and _is_sentence(top := as_text(rows[line][0])):
        if top.endswith(("?", ":")):  # As a survey's names do.
            raise _question(line)
        return False
    if not numbers:
        # A label that recurs below, beside a sentence, is the first of some labelled texts.
        is_wordy = any(len(as_text(cell).split()) > 2 for cell in rows[line])
        is_data = any(words_recur) and (is_wordy or all(words_recur))
        if any(words_recur) and not is_data:
            notes.append(f"Line {line} was taken for names. If it is data, give header_line=0.")
        return not is_data
    # Years, or pandas' 0, 1, 2, can be names as well as data.
    counts_up = (
        len(numbers) > 2
        and all(map(str.isdecimal, numbers))
        and set(np.diff(list(map(int, numbers)))) == {1}
    )
    if not words_over_numbers and (any(words_recur) or not (words_recur or counts_up)):
        return False
    raise _question(line)


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 3 or text.startswith('"') or bool(re.search(r", | .*[.!]$", text))


def _question(line: int) -> ValueError:
    return ValueError(
        f"Line {line} could be column names or data. "
        f"Give header_line={line} if it is names, or header_line=0 if it is data."
    )


def top_of_one_column(rows: Rows, known: Collection[str]) -> int:
    """Its first line that is no title. Only a gap or a # sets a title apart from a lone name."""
    texts = {line: as_text(row[0]) for line, row in islice(rows.items(), SAMPLE_ROWS)}
    lines = list(texts)
    for line in lines[: MOST_TITLE_LINES + 1]:
        if texts[line] in known:
            return line
    ends = [
        at
        for at, line in enumerate(lines[:-1])
        if lines[at + 1] > line + 1 + texts[line].count("\n") or texts[line].startswith("# ")
    ]
    if ends and ends[-1] < min(MOST_TITLE_LINES, len(lines) - 2) and not known:
        below = lines[ends[-1] + 1]
        name = texts[below]
        is_name = not (_is_sentence(name) or is_number_or_date(name))
        # Under a lone word, a gap is more likely to be a missing value.
        if is_name and " " in texts[lines[0]] and list(texts.values()).count(name) == 1:
            raise ValueError(
                f"Line {lines[0]} could be a title. Give header_line={below} if {name[:40]!r} is "
                f"the column's name, header_line={lines[0]} if the first line is, or "
                "header_line=0 if there is none."
            )
    return lines[0]
