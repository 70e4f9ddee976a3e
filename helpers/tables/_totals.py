"""Closing rows that are no data: totals, which their arithmetic gives away, and footnotes."""

import re
from collections.abc import Collection
from math import comb, log10

import pandas as pd

from helpers.tables._arithmetic import SAMPLE_ROWS, Match, could_match, is_amount, match, sample_of
from helpers.tables._columns import as_text, is_number_or_date

MOST_CLOSING_ROWS = 3
# Under 10, 20, a last row of 30 may be anything. Only then does its label decide.
TOTAL = re.compile(r"((grand )?totals?|sum(me)?|gesamt|average|mean) ?:?$", re.IGNORECASE)
FOOTER = re.compile(r"((grand )?totals?|sum) ?:?$|(source|note)s? ?:", re.IGNORECASE)
# The most that log10 of the chance of a coincidence may be, by what the row's other cells show.
BLANK_LABEL = -0.7
NEW_LABEL = -1.5
NO_LABEL = -2.0
BEYOND_DOUBT = -6.0


def without_totals(
    cells: pd.DataFrame,
    totals: str | None,
    missing: set[str],
    text: Collection[str],
    notes: list[str],
) -> pd.DataFrame:
    """Ask about closing totals, or do with them as `totals` says. `text` columns raise no doubt."""
    found = _closing_totals(cells, missing)
    lines = list(found)
    names = [name for names in found.values() for name in names]
    if found and totals == "drop":
        notes.append(f"Skipped line(s) {lines}, the sum or mean of the rows above.")
        cells = cells.drop(index=lines)
    elif not totals and (doubted := [name for name in names if name not in text]):
        raise ValueError(
            f"Line {lines[0]} is the sum or the mean of the rows above it, as in column "
            f"{doubted[0]!r}. Give totals='drop' to leave out line(s) {lines}, or totals='keep' "
            "if that is data."
        )
    elif found:
        notes.append(f"Kept line(s) {lines}, the sum or mean of the rows above. See totals.")
    _note_footer(cells, notes)
    return cells


def _closing_totals(cells: pd.DataFrame, missing: set[str]) -> dict[int, list[str]]:
    """Each such line, with the columns that show it. Footnotes may follow."""
    tail = cells.iloc[2:].tail(10)
    rows = zip(tail.index, tail.to_numpy(), strict=True)
    lines = [line for line, row in rows if any(map(is_amount, row))][-MOST_CLOSING_ROWS:]
    for start, first in enumerate(lines):
        above = cells.iloc[: cells.index.get_loc(first)]
        chance, names = _evidence(cells.loc[first], above, missing)
        if not names:
            continue
        later = {line: _evidence(cells.loc[line], above, missing)[1] for line in lines[start + 1 :]}
        if all(later.values()) or chance <= BEYOND_DOUBT:
            return {first: names} | {line: shown for line, shown in later.items() if shown}
    return {}


def _evidence(row: pd.Series, above: pd.DataFrame, missing: set[str]) -> tuple[float, list[str]]:
    """log10 of the chance of a coincidence, and the matching columns if that is small enough."""
    matches = _matches(row, above, missing)
    hits = {name: one for name, one in matches.items() if one.kind}
    if not hits:
        return 0, []
    chance = log10(comb(len(matches), len(hits))) + sum(log10(m.chance) for m in hits.values())
    has_sum = any(one.kind == "sum" for one in hits.values())
    if 2 * len(hits) < len(matches):  # A row of totals may hold rates too, or be partly stale.
        return chance, list(hits) if has_sum and chance <= BEYOND_DOUBT else []
    if any(TOTAL.match(as_text(cell)) for cell in row):
        return chance, list(hits)
    limit = _limit(row, above, missing)
    if not has_sum and (limit == NO_LABEL or len(hits) < len(matches)):
        limit -= 1  # Ordinary rows crowd round the mean.
    return chance, list(hits) if chance <= limit else []


def _matches(row: pd.Series, above: pd.DataFrame, missing: set[str]) -> dict[str, Match]:
    names = [name for name, cell in row.items() if is_amount(cell)]
    found: dict[str, Match | None] = dict.fromkeys(names)
    if len(above) > SAMPLE_ROWS:
        found = {name: could_match(row[name], sample_of(above[name]), missing) for name in names}
        kinds = [one.kind for one in found.values() if one]
        if "sum" not in kinds and 2 * kinds.count("mean") < len(kinds):
            return {}
        names = [name for name, one in found.items() if one and one.kind]
    found |= {name: match(row[name], above[name], missing) for name in names}
    return {name: one for name, one in found.items() if one}


def _limit(row: pd.Series, above: pd.DataFrame, missing: set[str]) -> float:
    """The less the row's other cells are like those above, the less arithmetic it takes."""
    limits, is_familiar = [], False
    for name, cell in row.items():
        if is_amount(cell):
            continue
        label = as_text(cell)
        others = [as_text(other) for other in sample_of(above[name])]
        is_blank = not label or label in missing
        if is_blank and any(not other or other in missing for other in others):
            continue
        if label in others:
            limits.append(BEYOND_DOUBT)
            is_familiar |= len(set(others)) > 1  # A total may well repeat a constant.
        elif is_number_or_date(label):
            limits.append(BEYOND_DOUBT / 2)
        elif is_blank or all(map(is_number_or_date, others)):
            limits.append(BLANK_LABEL)
        else:
            limits.append(NEW_LABEL)
    limit = max(limits, default=NO_LABEL)
    return min(limit, BEYOND_DOUBT / 2) if is_familiar else limit


def _note_footer(cells: pd.DataFrame, notes: list[str]) -> None:
    """Only the user can tell a footnote, or a total that does not add up, from data."""
    for line, row in cells.tail(10).iterrows():
        at, *others = [place for place, cell in enumerate(row) if as_text(cell)]
        word = as_text(row.iloc[at])
        if FOOTER.match(word) or (not others and len(row) > 2 and not is_number_or_date(word)):
            where = f"Column {cells.columns[at]!r} has {word[:40]!r} on line {line}"
            notes.append(f"{where}. List any totals or footnotes from there on in skip_lines.")
            return
