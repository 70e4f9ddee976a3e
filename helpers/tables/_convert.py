"""Decide what each column holds, and convert it."""

import re

import numpy as np
import pandas as pd

from helpers.tables._columns import Column, fits
from helpers.tables._dates import dates
from helpers.tables._decimal_marks import decimal_marks
from helpers.tables._numbers import durations, holds_durations, numbers

CODE = re.compile(r"0[0-9]+|[0-9]{16,}")  # As a number it would lose a zero, or its last digits.
ALMOST = re.compile(r"\W*+(?:[^\W\d]{1,3}\W++)?\d[\d\W]*+(?:[^\W\d]{1,9}[\d\W]*+)?")  # "12 kg"


def convert(columns: list[Column], sep: str | None, notes: list[str]) -> pd.DataFrame:
    """Numbers, dates or text. Each column's style gains what it showed, for a later file."""
    forms = {column: _fitting_forms(column) for column in columns}
    marks = decimal_marks({c: fit for c, fit in forms.items() if {*fit} & {".", ","}}, sep)
    converted, commas = {}, []
    for column, fitting in forms.items():
        if not fitting:
            # New strings, since the old ones lie among the file's rows and would pin their memory.
            values = pd.Index("\0".join(map(str, column.values)).split("\0"), dtype="str")
        elif fitting == ["date"]:
            values = dates(column)
        elif fitting == ["duration"]:
            values = durations(column)
        else:
            values = numbers(column, marks[column])
            if marks[column] == "," and "," in "".join(column.texts):
                commas.append(column.name)
        converted[column.name] = column.spread(values)
    if commas:
        more = f" and {len(commas) - 3} more" if len(commas) > 3 else ""
        notes.append(f"Commas are decimal marks in {commas[:3]}{more}. If not, give text.")
    return pd.DataFrame(converted, copy=False)


def _fitting_forms(column: Column) -> list[str]:
    """The allowed forms that every value has. With none, the column is text."""
    if column.kind in (None, "numbers") and holds_durations(column):
        return ["duration"]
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
    share = shares[best]
    strays = column.strays(best)
    if column.kind:
        mark = f", with decimal={best!r}" if column.kind == "numbers" else ""
        raise column.refuse(strays[0], f"where the earlier table has {column.kind}{mark}")
    if share > 0.95 or (share > 0.5 and len(strays) <= 2):
        raise column.refuse(strays[0], "unlike the numbers or dates in the rest of it")
    if share > 0.2 or almost > 0.5:
        advice = f"Mend it, or confirm it with text={[column.name]}."
        column.note(strays[0], f"so it stays text, though much is like numbers or dates. {advice}")
