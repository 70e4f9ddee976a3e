"""One column's cells, and the forms in which people write numbers and dates."""

import re
from datetime import date
from itertools import compress, islice
from typing import Any

import numpy as np
import pandas as pd

STORED = int | float | date  # A workbook's typed cells, which are never parsed again.
UNIT = r"(?:[A-Z]{0,2}[$€£¥₹]|%|kr\.?|zł|Kč|CHF|EUR|GBP|USD)"


def _number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    thousands = rf"[1-9][0-9]{{0,2}}(?:[{grouping} \u00a0\u202f'’][0-9]{{3}})+"
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" * (grouping == ",")
    whole = rf"(?:[0-9]+|{thousands}{lakhs})"
    plain = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,3}})?"
    amount = rf"(?:{UNIT}\s?)?{plain}(?:\s?{UNIT})?"
    negative = rf"{UNIT}\s?[-−]{plain}|(?:{UNIT}\s?)?\({amount}\)|{whole}[{decimal}][0-9]+-"
    return re.compile(rf"[-+−]?{amount}|{negative}")


MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|(?:\d\d?[-/.]\d\d?[-/.]|\d\d?[- ]{MONTH}[- ])(?:\d{{4}}|\d\d)"
    rf"|{MONTH} \d\d?,? \d{{4}})"
    r"(?:[ T]\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|[-+]\d\d(?::?\d\d)?))?)?",
    re.IGNORECASE,
)
# A form of number is known by its decimal mark.
FORMS = {".": _number_pattern(".", ","), ",": _number_pattern(",", "."), "date": DATE}


def as_text(cell: Any) -> str:
    return str(cell).strip()


def fits(value: Any, form: str) -> bool:
    """Whether a value is written in that form, or is stored as that kind of thing."""
    if isinstance(value, str):
        return FORMS[form].fullmatch(value) is not None
    return isinstance(value, date) == (form == "date")


def is_number_or_date(cell: str) -> bool:
    return any(fits(cell, form) for form in FORMS)


class Column:
    """Each distinct value is examined once. `which` gives each row's value, or -1 if missing."""

    def __init__(self, cells: pd.Series, missing: set[str], notes: list[str]) -> None:
        self.name, self.lines, self.notes = str(cells.name), cells.index, notes
        self.kind: str | None = None  # "numbers", "dates" or "text", if that is settled in advance.
        self.style: dict[str, Any] = {}  # Its unit, and read_table's decimal and date arguments.
        which, distinct = pd.factorize(cells.to_numpy())
        texts = [as_text(cell) for cell in distinct]
        self.missing_marks = missing.intersection(texts)
        kept = np.array([text != "" and text not in missing for text in texts])
        pairs = compress(zip(distinct, texts, strict=True), kept)
        self.values: list[Any] = [cell if isinstance(cell, STORED) else t for cell, t in pairs]
        self.texts = [value for value in self.values if isinstance(value, str)]
        self.which = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)[which]

    def strays(self, form: str) -> list[Any]:
        """The first three values that are not of that form."""
        return list(islice((value for value in self.values if not fits(value, form)), 3))

    def where(self, value: Any) -> str:
        line = self.lines[np.argmax(self.which == self.values.index(value))]
        return f"Column {self.name!r} has {str(value)[:40]!r} on line {line}"

    def note(self, value: Any, what: str) -> None:
        self.notes.append(f"{self.where(value)}, {what}")

    def refuse(self, value: Any, why: str) -> ValueError:
        return ValueError(
            f"{self.where(value)}, {why}. Mend it, give missing={[str(value)[:40]]}, list the line "
            f"in skip_lines, or keep the column as text with text={[self.name]}."
        )

    def spread(self, converted: pd.Index) -> pd.Series:
        """One converted value for each row. Whole numbers with a gap become floats."""
        return pd.Series(pd.api.extensions.take(converted.values, self.which, allow_fill=True))
