"""Convert a column of dates: the order of their parts, their century and their clock."""

import re
from datetime import date

import numpy as np
import pandas as pd

from helpers.tables._columns import MONTH, ZONE, Column

THREE_NUMBERS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d+)(.*)")
SHORT_YEAR = re.compile(rf"\d\d?[-/. ](?:\d\d?|{MONTH})[-/. ]\d\d(?!\d)", re.IGNORECASE)
ZONED = re.compile(rf"(.*?\d:\d\d[\d:.]*+(?: ?[ap]m)?+) ?({ZONE})", re.IGNORECASE)

Parts = dict[str, re.Match[str]]


def dates(column: Column) -> pd.Index:
    ordered = _month_first(column)
    written = _clocks(column, [ordered.get(value, value) for value in column.values])
    given = pd.Index(written, dtype=object)
    times = pd.to_datetime(given, format="mixed", errors="coerce", utc=True).tz_localize(None)
    if times.hasnans:
        raise column.refuse(column.values[times.isna().argmax()], "which is not a date")
    times = _in_their_century(column, times.as_unit("us"))
    if (times.year == 9999).any():
        column.note(column.values[times.argmax()], "a likely code for none. If so, give missing.")
    return times


def _clocks(column: Column, values: list[object]) -> list[object]:
    """The local clock's times, so that an hour or a weekday is the one that people lived."""
    if column.follows_format_1:
        # pandas takes GMT+1 for an hour behind, as POSIX does.
        name = re.compile(r"(?:UTC|GMT) ?(?=[-+])", re.IGNORECASE)
        return [name.sub("", v) if isinstance(v, str) else v for v in values]
    # Only a zone puts a letter, a plus or a minus after the minutes, so most columns stop here.
    if not re.search(r":\d\d(?:\.\d+)? ?[-+A-Za-z]", "\n".join(column.texts)):
        return values
    found = [ZONED.fullmatch(value) if isinstance(value, str) else None for value in values]
    zones = {match[2].upper(): at for at, match in reversed(list(enumerate(found))) if match}
    if offsets := [at for zone, at in zones.items() if not re.fullmatch("Z|[-+:0 UTCGM]+", zone)]:
        column.note(column.values[min(offsets)], "and keeps the local clock, without the zone.")
    return [match[1] if match else value for match, value in zip(found, values, strict=True)]


def _in_their_century(column: Column, times: pd.Index) -> pd.Index:
    short = np.array([bool(SHORT_YEAR.match(str(value))) for value in column.values], bool)
    if not short.any():
        return times
    century = pd.DateOffset(years=100)
    if latest := column.style.get("latest_year"):
        shifts = np.where(short, (latest - times.year) // 100, 0)
        if column.follows_format_1:
            shifts = shifts.clip(-1, 0)
        for shift in set(shifts) - {0}:
            times = times.where(shifts != shift, times.where(short) + int(shift) * century)
        return times
    at = times.where(short).argmax()
    now = date.today().year
    if (year := times[at].year) > now and not column.follows_format_1:
        answers = {now: "if none is in the future", now + 50: f"if that is in {year}"}
        doubt = f"whose year could be {year - 100} or {year}"
        raise column.ask(column.values[at], doubt, "latest_year", answers)
    advice = "If wrong, give latest_year for the century, or yearfirst or dayfirst."
    column.note(column.values[at], f"read as {times[at]:%Y-%m-%d}. {advice}")
    return times


def _month_first(column: Column) -> dict[str, str]:
    """Dates such as 25/3/24 as month/day/year, or pandas would guess each one's order afresh."""
    style = column.style
    parts = {text: found for text in column.texts if (found := THREE_NUMBERS.match(text))}
    if parts and not (style.keys() & {"dayfirst", "yearfirst"} or column.follows_format_1):
        _settle_year(column, parts)
    # A four-digit year is last whatever yearfirst says, which may be meant for another column.
    leading = {text for text, p in parts.items() if style.get("yearfirst") and len(p[3]) <= 2}
    if "dayfirst" not in style and len(leading) < len(parts):
        _settle_day(column, {text: p for text, p in parts.items() if text not in leading})
    usual = (2, 1, 3) if style.get("dayfirst") else (1, 2, 3)
    ordered = {}
    for text, part in parts.items():
        month, day, year = (2, 3, 1) if text in leading else usual
        if int(part[month]) > 12:
            raise column.refuse(text, "which is not a date (is dayfirst right?)")
        ordered[text] = f"{part[month]}/{part[day]}/{part[year]}{part[4]}"
    return ordered


def _settle_year(column: Column, parts: Parts) -> None:
    """The year is last, unless the column could as well be read with it first."""
    if not all(len(p[1]) == len(p[3]) == 2 for p in parts.values()):
        return
    first, middle, last = (np.array([int(p[i]) for p in parts.values()]) for i in (1, 2, 3))
    if middle.max() > 12 or not 1 <= last.min() <= last.max() <= 31:
        return
    if first.max() > 31 or first.min() == 0:  # These are no days.
        column.style["yearfirst"] = True
        return
    # Days range over a month, and years mostly over less.
    now = date.today().year % 100
    example = next(iter(parts))
    if np.ptp(first) > 10 + 2 * np.ptp(last) or first.max() > now + 1 >= last.max():
        return
    # With slashes or points the year is seldom first, so there it takes a sign to raise a doubt.
    if example[2] == "-" or np.ptp(first) < np.ptp(last):
        answers = {True: "if it is first", False: "if it is last"}
        raise column.ask(example, "and the year may be first or last", "yearfirst", answers)


def _settle_day(column: Column, parts: Parts) -> None:
    day_first, month_first = (any(int(p[i]) > 12 for p in parts.values()) for i in (1, 2))
    if day_first == month_first:
        answers = {True: "for the day", False: "for the month"}
        doubt = "and the day or the month may be first"
        if "yearfirst" not in column.style and all(len(p[3]) == 2 for p in parts.values()):
            doubt += " (or, with yearfirst=True, the year)"
        raise column.ask(next(iter(parts)), doubt, "dayfirst", answers)
    column.style["dayfirst"] = day_first
