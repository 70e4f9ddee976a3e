"""Decide what each column holds, and convert it."""

import re
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables._columns import DATE, MONTH, NUMBER, UNIT, Column

# How a column is to be read. Converting it adds what it showed, for a later file to follow.
Style = dict[str, Any]

CODE = re.compile(r"0[0-9]+|[0-9]{16,}")  # As a number it would lose a zero, or its last digits.
CHOICES = re.compile(r"[1-9](?:,[1-9][0-9]?)?")
ALMOST = re.compile(r"\W*+(?:[^\W\d]{1,3}\W++)?\d[\d\W]*+(?:[^\W\d]{1,9}[\d\W]*+)?")
THREE_NUMBERS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d+)(.*)")
SHORT_YEAR = re.compile(rf"\d\d?[-/. ](?:\d\d?|{MONTH})[-/. ]\d\d(?!\d)", re.IGNORECASE)


def convert(
    columns: list[Column], styles: dict[str, Style], sep: str | None, notes: list[str]
) -> dict[str, pd.Series]:
    """Numbers, dates or text. A style's "kind" is NumPy's letter for it, if that is settled."""
    for column in columns:
        _choose_kind(column, styles[column.name], notes)
    # A column that fits both marks follows those that fit one, if they agree. Answers such as
    # "1,2" may be a list of choices, so they settle only what nothing else could.
    sure = [c for c in columns if len(styles[c.name].get("fits", "")) == 1]
    firm = {styles[c.name]["fits"] for c in sure if not all(map(CHOICES.fullmatch, c.texts))}
    shown = firm or {styles[c.name]["fits"] for c in sure if sep != ","}
    if not shown and not sep and any(v % 1 for c in columns for v in c.values if type(v) is float):
        shown = {"."}  # A workbook's stored fractions.
    # Semicolons often go with decimal commas, so there a point is not taken on trust.
    point = "".join(shown) if sep == ";" else "." * ("," not in firm)
    converted = {}
    for column in columns:
        style = styles[column.name]
        if style["kind"] == "f":
            style["decimal"] = _decimal_mark(
                column, style.pop("fits"), point, "".join(shown), notes
            )
            converted[column.name] = _numbers(column, style, notes)
        else:
            is_date = style["kind"] == "M"
            converted[column.name] = _dates(column, style, notes) if is_date else column.as_text()
    if commas := [name for name in converted if styles[name].pop("commas", False)]:
        more = f" and {len(commas) - 3} more" * (len(commas) > 3)
        notes.append(f"Commas are decimal marks in {commas[:3]}{more}. If not, give text.")
    return converted


def _choose_kind(column: Column, style: Style, notes: list[str]) -> None:
    kind, marks = style.get("kind"), style.get("decimal") or ".,"
    if not kind and (code := next(filter(CODE.fullmatch, column.texts), None)):
        notes.append(f"{column.where(code)}, which looks like a code, so it stays text.")
        kind = "O"
    if kind in (None, "f") and (fits := [m for m in marks if all(column.matches(NUMBER[m]))]):
        style.update(kind="f", fits="".join(fits))
    elif kind in (None, "M") and all(column.matches(DATE)):
        style["kind"] = "M"
    elif kind in ("f", "M"):
        fitting = column.matches(DATE if kind == "M" else NUMBER[marks[0]])
        stray = next(v for v, fits in zip(column.values, fitting, strict=True) if not fits)
        held = "dates" if kind == "M" else f"numbers, with decimal={marks[0]!r}"
        raise column.refuse(stray, f"where the earlier table has {held}")
    else:
        style["kind"] = "O"
        if not kind:
            _look_for_strays(column, marks, notes)


def _look_for_strays(column: Column, marks: str, notes: list[str]) -> None:
    """Text is right for names and codes, but not for a column of numbers with a slip in it."""
    some_rows = column.which[column.which >= 0][:: 1 + len(column.which) // 2_000]
    if len(some_rows) > 500 and not any(ALMOST.match(str(column.values[at])) for at in some_rows):
        return  # Nothing like a number, so a million names need not each be examined.
    counts = np.bincount(column.which + 1)[1:]
    patterns = [*(NUMBER[mark] for mark in marks), DATE, ALMOST]
    *known, almost = (np.fromiter(map(bool, column.matches(p)), bool) for p in patterns)
    best = max(known, key=lambda match: counts[match].sum())
    share, stray = counts[best].sum() / counts.sum(), column.values[best.argmin()]
    if share > 0.95 or (share > 0.5 and np.sum(~best) <= 2):
        raise column.refuse(stray, "unlike the numbers or dates in the rest of it")
    if share > 0.2 or counts[almost].sum() > counts.sum() / 2:
        notes.append(
            f"{column.where(stray)}, so it stays text, though much of it looks like numbers or "
            f"dates. Mend it, or confirm it with text={[column.name]}."
        )


def _decimal_mark(column: Column, fits: str, point: str, shown: str, notes: list[str]) -> str:
    """`point` is the mark to use for 1.234, and `shown` for 1,234, unless it is not just one."""
    unclear = next((text for text in column.texts if "." in text or "," in text), None)
    if len(fits) == 1:
        return fits
    if unclear is None:  # It matters only to a later file, which a workbook cannot speak for.
        return shown * (len(shown) == 1 and len(column.texts) == len(column.values))
    doubt = f"{column.where(unclear)}, where the mark could be for decimals or for thousands."
    if len(mark := point if "." in unclear else shown) != 1:
        raise ValueError(f"{doubt} Give decimal='.' or decimal=','.")
    notes.append(f"{doubt} It was read with decimal={mark!r}.")
    return mark


def _numbers(column: Column, style: Style, notes: list[str]) -> pd.Series:
    joined, decimal = "\n".join(column.texts), style["decimal"] or "."
    units = sorted(set(re.findall(UNIT, joined))) if re.search(r"[^-\d\n.,]", joined) else []
    last = next(text for text in column.texts if units[-1] in text) if units else None
    unit, earlier = "".join(units), style.get("unit")
    # A workbook stores 12% as 0.12, so a percentage and a plain number may differ in scale.
    if len(units) > 1 or (unit == "%" and len(column.texts) < len(column.values)):
        raise column.refuse(last, "and mixes units")
    if (
        column.values
        and earlier not in (None, unit)
        and ("%" in unit + earlier or unit and earlier)
    ):
        raise column.refuse(last or column.values[0], f"but earlier the unit was {earlier or None}")
    style.update(unit=unit, commas=decimal == "," and "," in joined)
    if unit:
        notes.append(f"Column {column.name!r} was read as numbers, without its {unit} signs.")
        joined = re.sub(UNIT, "", joined)
    plain = re.sub(rf"[^-\d\neE(−{decimal}]", "", joined).replace(decimal, ".")
    parsed = (f"-{x[:-1]}" if x[-1] == "-" else x for x in re.sub("[(−]", "-", plain).split())
    numbers = np.array([next(parsed) if isinstance(v, str) else v for v in column.values], float)
    if np.isinf(numbers).any():
        raise column.refuse(column.values[np.isinf(numbers).argmax()], "which is too large")
    whole = len(numbers) > 0 and not np.any(numbers % 1) and np.abs(numbers).max() < 2**53
    rows = np.append(numbers, np.nan)[column.which]
    return pd.Series(rows.astype(int) if whole and column.which.min() >= 0 else rows)


def _dates(column: Column, style: Style, notes: list[str]) -> pd.Series:
    parts = {text: found for text in column.texts if (found := THREE_NUMBERS.match(text))}
    if parts and style.get("dayfirst") is None and not style.get("yearfirst"):
        day_first, month_first = (any(int(p[i]) > 12 for p in parts.values()) for i in (1, 2))
        if day_first == month_first:
            raise ValueError(
                f"{column.where(next(iter(parts)))}, and does not show whether the day or the "
                "month comes first. Give dayfirst=True or dayfirst=False."
            )
        style["dayfirst"] = day_first
    # Rewriting as month/day/year keeps pandas from guessing the order afresh for each value.
    order = (
        r"\2/\3/\1"
        if style.get("yearfirst")
        else r"\2/\1/\3"
        if style.get("dayfirst")
        else r"\1/\2/\3"
    )
    ordered = {text: part.expand(order + r"\4") for text, part in parts.items()}
    given = pd.Index([ordered.get(value, value) for value in column.values], dtype=object)
    dates = pd.to_datetime(given, format="mixed", errors="coerce", utc=True).tz_localize(None)
    bad = [text for text, new in ordered.items() if int(new.split("/")[0]) > 12]
    if bad or dates.hasnans:
        raise column.refuse(
            (bad or column.values[dates.isna().argmax() :])[0],
            "which is not a date (is dayfirst right?)",
        )
    short = np.array([bool(SHORT_YEAR.match(str(value))) for value in column.values], bool)
    if latest := style.get("latest_year"):
        dates = dates.where(~short | (dates.year <= latest), dates - pd.DateOffset(years=100))
    elif short.any():
        at = np.flatnonzero(short)[dates[short].argmax()]
        notes.append(
            f"{column.where(column.values[at])}, read as {dates[at]:%Y-%m-%d}. If that is wrong, "
            "give latest_year for the century, or yearfirst or dayfirst for the order."
        )
    if (dates.year == 9999).any():
        code = column.values[dates.argmax()]
        notes.append(f"{column.where(code)}, a likely code for none. If so, list it in missing.")
    return column.spread(dates.as_unit("us"))
