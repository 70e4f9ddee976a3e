"""Decide what each column of text holds, and convert it."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

UNIT = r"[$€£¥₹%]"
SPACE = r"[ \u00a0\u202f'’]"


def _number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:[{grouping}]|{SPACE})[0-9]{{3}})+)"
    plain = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,3}})?"
    amount = rf"(?:{UNIT}\s?)?{plain}(?:\s?{UNIT})?"
    return re.compile(rf"[-+−]?{amount}|{UNIT}\s?[-−]{plain}|\({amount}\)")


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
CODE = re.compile(r"0[0-9]+|[0-9]{16,}")  # As a number it would lose a zero, or its last digits.
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY_OR_MONTH = r"(\d\d?)[-/.](\d\d?)[-/.](?:\d{4}|\d\d)"
DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|{DAY_OR_MONTH}|\d\d?[- ]{MONTH}[- ](?:\d{{4}}|\d\d)"
    rf"|{MONTH} \d\d?,? \d{{4}})(?:[ T]\d\d?:\d\d[\d:.]*(?: ?[ap]m|Z|[-+]\d\d:?\d\d)?)?",
    re.IGNORECASE,
)


def is_number_or_date(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in (*NUMBER.values(), DATE))


@dataclass
class Column:
    """Each distinct value is examined once. `which` gives each row's value, or -1 if missing."""

    name: str
    lines: pd.Index
    values: list[str]
    which: np.ndarray
    marks: set[str]

    @classmethod
    def of(cls, cells: pd.Series, missing: Collection[str]) -> "Column":
        which, distinct = pd.factorize(cells.to_numpy())
        stripped = [value.strip() for value in distinct]
        present = np.array([bool(value) and value not in missing for value in stripped])
        values = [value for value, kept in zip(stripped, present, strict=True) if kept]
        renumbered = np.where(present, np.cumsum(present) - 1, -1)[which]
        return cls(str(cells.name), cells.index, values, renumbered, {*missing} & {*stripped})

    def fits(self, pattern: re.Pattern[str]) -> bool:
        return all(map(pattern.fullmatch, self.values))

    def where(self, value: str) -> str:
        line = self.lines[np.argmax(self.which == self.values.index(value))]
        return f"Column {self.name!r} has {value[:40]!r} on line {line}"

    def spread(self, converted: pd.Index) -> pd.Series:
        """One converted value for each row."""
        return pd.Series(pd.api.extensions.take(converted.array, self.which, allow_fill=True))

    def as_text(self) -> pd.Series:
        return self.spread(pd.Index(self.values, dtype="str"))


def convert(
    columns: list[Column],
    decimal: str | None,
    usual: str | None,
    dayfirst: bool | None,
    notes: list[str],
) -> dict[str, pd.Series]:
    """Numbers, dates or text. `usual` is the decimal mark to expect in this kind of file."""
    allowed = [decimal] if decimal else list(NUMBER)
    marks = {c.name: [mark for mark in allowed if c.fits(NUMBER[mark])] for c in columns}
    # A column that can be read in only one way settles those that could be read in both.
    shown = {fitting[0] for fitting in marks.values() if len(fitting) == 1}
    if shown == {","}:
        notes.append("Commas were read as decimal marks.")
    converted = {}
    for column in columns:
        if code := next(filter(CODE.fullmatch, column.values), None):
            notes.append(f"{column.where(code)}, which looks like a code, so it stays text.")
            converted[column.name] = column.as_text()
        elif marks[column.name]:
            mark = _decimal_mark(column, marks[column.name], shown, usual)
            converted[column.name] = _numbers(column, mark, notes)
        elif column.fits(DATE):
            converted[column.name] = _dates(column, dayfirst)
        else:
            _look_for_strays(column, allowed, notes)
            converted[column.name] = column.as_text()
    return converted


def _decimal_mark(column: Column, fitting: list[str], shown: set[str], usual: str | None) -> str:
    unclear = next((value for value in column.values if "." in value or "," in value), None)
    if len(fitting) == 1 or unclear is None:
        return fitting[0]
    if usual and usual in unclear and shown <= {usual}:
        return usual
    if len(shown) == 1 and not (usual and usual in unclear):
        return next(iter(shown))
    raise ValueError(
        f"{column.where(unclear)}, where the mark could be for decimals or for thousands. "
        "Give decimal='.' or decimal=','."
    )


def _numbers(column: Column, decimal: str, notes: list[str]) -> pd.Series:
    joined = "\n".join(column.values)
    units = sorted(set(re.findall(UNIT, joined)))
    if len(units) > 1:
        other = next(value for value in column.values if units[1] in value)
        raise ValueError(
            f"{column.where(other)}, and mixes the units {' and '.join(units)}. "
            f"Convert them, or keep it as text with text=[{column.name!r}]."
        )
    if units:
        notes.append(f"Column {column.name!r} was read as numbers, without its {units[0]} signs.")
    plain = re.sub(rf"[^-\d\neE(−{decimal}]", "", joined)
    plain = plain.replace(decimal, ".").replace("(", "-").replace("−", "-")
    numbers = np.array(plain.split(), dtype=float)
    if not np.isfinite(numbers).all():
        huge = column.values[np.isinf(numbers).argmax()]
        raise ValueError(f"{column.where(huge)}, which is too large. List it in missing.")
    whole = len(numbers) > 0 and not np.any(numbers % 1) and np.abs(numbers).max() < 2**53
    rows = np.append(numbers, np.nan)[column.which]
    return pd.Series(rows.astype(int) if whole and column.which.min() >= 0 else rows)


def _dates(column: Column, dayfirst: bool | None) -> pd.Series:
    parts = [found for value in column.values if (found := re.match(DAY_OR_MONTH, value))]
    if parts and dayfirst is None:
        day_first, month_first = (any(int(part[i]) > 12 for part in parts) for i in (1, 2))
        if day_first == month_first:
            raise ValueError(
                f"{column.where(parts[0].string)}, and does not show whether the day or the month "
                "comes first. Give dayfirst=True or dayfirst=False."
            )
        dayfirst = day_first
    # Rewriting as month/day keeps pandas from guessing the order afresh for each value.
    order = r"\2/\1/" if dayfirst else r"\1/\2/"
    values = [re.sub(r"^(\d\d?)[-/.](\d\d?)[-/.]", order, value) for value in column.values]
    dates = pd.to_datetime(values, format="mixed", errors="coerce", utc=True).tz_localize(None)
    bad = [part.string for part in parts if int(part[2 if dayfirst else 1]) > 12]
    if bad or dates.hasnans:
        value = bad[0] if bad else column.values[dates.isna().argmax()]
        raise ValueError(
            f"{column.where(value)}, which is not a date. Check dayfirst, add the value to "
            f"missing, or keep the column as text with text=[{column.name!r}]."
        )
    return column.spread(dates)


def _look_for_strays(column: Column, allowed: list[str], notes: list[str]) -> None:
    """Text is right for names and codes, but not for a column of numbers with a slip in it."""
    counts = np.bincount(column.which + 1)[1:]
    patterns = [*(NUMBER[mark] for mark in allowed), DATE]
    matches = [np.array([bool(p.fullmatch(value)) for value in column.values]) for p in patterns]
    best = max(matches, key=lambda match: counts[match].sum())
    share = counts[best].sum() / counts.sum()
    strays = [value for value, fits in zip(column.values, best, strict=True) if not fits]
    if share > 0.95 or (share > 0.5 and len(strays) <= 2):
        raise ValueError(
            f"{column.where(strays[0])}, unlike the numbers or dates in the rest of it. Mend it, "
            f"call it missing with missing={strays[:5]}, leave the line out with skip_lines, or "
            f"keep the column as text with text=[{column.name!r}]."
        )
    if share > 0.2:
        notes.append(
            f"{column.where(strays[0])}, so it stays text, though {share:.0%} is numbers or dates."
        )
