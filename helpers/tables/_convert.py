"""Decide what each column holds, and convert it."""

import re

import numpy as np
import pandas as pd

from helpers.tables._columns import MONTH, UNIT, Column, fits

CODE = re.compile(r"0[0-9]+|[0-9]{16,}")  # As a number it would lose a zero, or its last digits.
CHOICES = re.compile(r"[1-9](?:,[1-9][0-9]?)?")  # "1,2" may be two answers, and not a number.
ALMOST = re.compile(r"\W*+(?:[^\W\d]{1,3}\W++)?\d[\d\W]*+(?:[^\W\d]{1,9}[\d\W]*+)?")  # "12 kg"
THREE_NUMBERS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d+)(.*)")
SHORT_YEAR = re.compile(rf"\d\d?[-/. ](?:\d\d?|{MONTH})[-/. ]\d\d(?!\d)", re.IGNORECASE)


def convert(columns: list[Column], sep: str | None, notes: list[str]) -> pd.DataFrame:
    """Numbers, dates or text. Each column's style gains what it showed, for a later file."""
    forms = {column: _fitting_forms(column) for column in columns}
    point, comma = _usual_marks(forms, sep)
    converted, commas = {}, []
    for column, fitting in forms.items():
        if not fitting:
            # New strings, since the old ones lie among the file's rows and would pin their memory.
            values = pd.Index("\0".join(map(str, column.values)).split("\0"), dtype="str")
        elif fitting == ["date"]:
            values = _dates(column)
        else:
            mark = fitting[0] if len(fitting) == 1 else _unclear_mark(column, point, comma)
            values = _numbers(column, mark)
            if mark == "," and "," in "".join(column.texts):
                commas.append(column.name)
        converted[column.name] = column.spread(values)
    if commas:
        more = f" and {len(commas) - 3} more" if len(commas) > 3 else ""
        notes.append(f"Commas are decimal marks in {commas[:3]}{more}. If not, give text.")
    return pd.DataFrame(converted, copy=False)


def _fitting_forms(column: Column) -> list[str]:
    """The allowed forms that every value has. With none, the column is text."""
    marks = list(column.style.get("decimal") or ".,")
    allowed = {None: [*marks, "date"], "numbers": marks, "dates": ["date"], "text": []}[column.kind]
    if not column.kind and (code := next(filter(CODE.fullmatch, column.texts), None)):
        column.note(code, "which looks like a code, so it stays text.")
        return []
    fitting = [form for form in allowed if not column.strays(form)]
    if allowed and not fitting:
        _report_strays(column, allowed)
    return fitting


def _report_strays(column: Column, forms: list[str]) -> None:
    """Text is right for names and codes, but not for a column of numbers with a slip in it."""
    rows = np.random.default_rng(0).permutation(column.which[column.which >= 0])[:2_000]
    places, counts = np.unique(rows, return_counts=True)
    sample = [column.values[at] for at in places]
    shares = {form: np.average([fits(v, form) for v in sample], weights=counts) for form in forms}
    almost = np.average([bool(ALMOST.fullmatch(str(v))) for v in sample], weights=counts)
    best = max(forms, key=lambda form: shares[form])
    share, strays = shares[best], column.strays(best)
    if column.kind:
        mark = f", with decimal={best!r}" if column.kind == "numbers" else ""
        raise column.refuse(strays[0], f"where the earlier table has {column.kind}{mark}")
    if share > 0.95 or (share > 0.5 and len(strays) <= 2):
        raise column.refuse(strays[0], "unlike the numbers or dates in the rest of it")
    if share > 0.2 or almost > 0.5:
        advice = f"Mend it, or confirm it with text={[column.name]}."
        column.note(strays[0], f"so it stays text, though much is like numbers or dates. {advice}")


def _usual_marks(forms: dict[Column, list[str]], sep: str | None) -> tuple[str, str]:
    """The decimal marks with which to read 1.234 and 1,234, or "" where the file does not show."""
    sure = {column: fitting[0] for column, fitting in forms.items() if fitting in (["."], [","])}
    firm = {mark for column, mark in sure.items() if not all(map(CHOICES.fullmatch, column.texts))}
    shown = firm or (set(sure.values()) if sep != "," else set())
    if not shown and not sep and any(type(v) is float for c in forms for v in c.values):
        shown = {"."}  # A workbook's stored fractions.
    agreed = next(iter(shown)) if len(shown) == 1 else ""
    if sep == ";":  # Semicolons often go with decimal commas, so a point is not taken on trust.
        return agreed, agreed
    return "" if "," in firm else ".", agreed


def _unclear_mark(column: Column, point: str, comma: str) -> str:
    unclear = next((text for text in column.texts if "." in text or "," in text), None)
    if unclear is None:  # It matters only to a later file, which stored numbers cannot guide.
        return comma if column.texts == column.values else ""
    doubt = "where the mark could be for decimals or for thousands."
    if not (mark := point if "." in unclear else comma):
        raise ValueError(f"{column.where(unclear)}, {doubt} Give decimal='.' or decimal=','.")
    column.note(unclear, f"{doubt} It was read with decimal={mark!r}.")
    return mark


def _numbers(column: Column, mark: str) -> pd.Index:
    joined, decimal = "\n".join(column.texts), mark or "."
    units = set(re.findall(UNIT, joined)) if re.search(r"[^-\d\n.,]", joined) else set()
    unit = max(units, default="")
    example = next((text for text in column.texts if unit in text), None)
    # A currency sign may be left off, but a percent sign may not: a workbook stores 12% as 0.12.
    if len(units) > 1 or (unit == "%" and column.texts != column.values):
        raise column.refuse(example, "and mixes units")
    earlier = column.style.get("unit", unit)
    if column.values and unit != earlier and ("%" in (unit, earlier) or (unit and earlier)):
        raise column.refuse(example or column.values[0], f"but the earlier unit was {earlier!r}")
    column.style.update(decimal=mark, unit=unit)
    if unit:
        column.note(example, f"and was read as numbers, without its {unit} signs.")
    plain = re.sub(rf"[^-\d\neE(−{decimal}]", "", joined.replace(unit, "")).replace(decimal, ".")
    parsed = (f"-{x[:-1]}" if x[-1] == "-" else x for x in re.sub("[(−]", "-", plain).split())
    numbers = np.array([next(parsed) if isinstance(v, str) else v for v in column.values], float)
    if np.isinf(numbers).any():
        raise column.refuse(column.values[np.isinf(numbers).argmax()], "which is too large")
    is_whole = not np.any(numbers % 1) and np.all(np.abs(numbers) < 2**53)
    return pd.Index(numbers.astype(int) if is_whole else numbers)


def _dates(column: Column) -> pd.Index:
    ordered = _month_first(column)
    given = pd.Index([ordered.get(value, value) for value in column.values], dtype=object)
    dates = pd.to_datetime(given, format="mixed", errors="coerce", utc=True).tz_localize(None)
    if dates.hasnans:
        raise column.refuse(column.values[dates.isna().argmax()], "which is not a date")
    short = np.array([bool(SHORT_YEAR.match(str(value))) for value in column.values], bool)
    if latest := column.style.get("latest_year"):
        dates = dates.where(~short | (dates.year <= latest), dates - pd.DateOffset(years=100))
    elif short.any():
        at = dates.where(short).argmax()
        advice = "If wrong, give latest_year for the century, or yearfirst or dayfirst."
        column.note(column.values[at], f"read as {dates[at]:%Y-%m-%d}. {advice}")
    if (dates.year == 9999).any():
        column.note(column.values[dates.argmax()], "a likely code for none. If so, give missing.")
    return dates.as_unit("us")


def _month_first(column: Column) -> dict[str, str]:
    """Dates such as 25/3/24 as month/day/year, or pandas would guess each one's order afresh."""
    style = column.style
    parts = {text: found for text in column.texts if (found := THREE_NUMBERS.match(text))}
    if parts and "dayfirst" not in style and not style.get("yearfirst"):
        day_first, month_first = (any(int(p[i]) > 12 for p in parts.values()) for i in (1, 2))
        if day_first == month_first:
            doubt = "and the day or the month may be first. Give dayfirst=True or dayfirst=False."
            raise ValueError(f"{column.where(next(iter(parts)))}, {doubt}")
        style["dayfirst"] = day_first
    order = (2, 1, 3) if style.get("dayfirst") else (1, 2, 3)
    month, day, year = (2, 3, 1) if style.get("yearfirst") else order
    if bad := [text for text, part in parts.items() if int(part[month]) > 12]:
        raise column.refuse(bad[0], "which is not a date (is dayfirst right?)")
    return {text: f"{p[month]}/{p[day]}/{p[year]}{p[4]}" for text, p in parts.items()}
