"""One column's cells, and the forms in which people write numbers and dates."""

import re
from datetime import date, time, timedelta
from functools import cached_property
from itertools import compress, islice
from typing import Any

import numpy as np
import pandas as pd

DURATION = time | timedelta  # A workbook's time is how long it is since midnight.
STORED = int | float | date | DURATION  # A workbook's typed cells, which are never parsed again.
UNIT = r"(?:[A-Z]{0,2}[$€£¥₹]|%|kr\.?|zł|Kč|CHF|EUR|GBP|USD)"


def _number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    thousands = rf"[1-9][0-9]{{0,2}}(?:[{grouping} \u00a0\u202f'’][0-9]{{3}})+"
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if grouping == "," else ""
    whole = rf"(?:[0-9]+|{thousands}{lakhs})"
    plain = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,3}})?"
    amount = rf"(?:{UNIT}\s?)?{plain}(?:\s?{UNIT})?"
    negative = rf"{UNIT}\s?[-−]{plain}|(?:{UNIT}\s?)?\({amount}\)|{whole}[{decimal}][0-9]+-"
    return re.compile(rf"[-+−]?{amount}|{negative}")


MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
OFFSET = r"[-+]\d\d?(?::?\d\d)?"
ZONE = rf"(?:Z|(?:UTC|GMT)(?: ?{OFFSET})?|{OFFSET}|(?-i:[A-Z]{{2,3}}T|MSK))"
DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|(?:\d\d?[-/.]\d\d?[-/.]|\d\d?[- ]{MONTH}[- ])(?:\d{{4}}|\d\d)"
    rf"|{MONTH} \d\d?,? \d{{4}})"
    rf"(?:[ T]\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?{ZONE})?)?",
    re.IGNORECASE,
)
# A form of number is known by its decimal mark.
FORMS = {".": _number_pattern(".", ","), ",": _number_pattern(",", "."), "date": DATE}
PLAIN_LINES = re.compile(r"(?:-?+[0-9]++(?:\.[0-9]++)?+\n)*+")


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
        self.name = str(cells.name)
        self.lines = cells.index
        self.notes = notes
        self.kind: str | None = None  # "numbers", "dates" or "text", if that is settled in advance.
        self.style: dict[str, Any] = {}  # Its unit, and read_table's arguments for one column.
        self.follows_format_1 = False  # Then it is read as a model of that release expects.
        which, distinct = pd.factorize(cells.to_numpy())
        texts = list(map(str.strip, map(str, distinct)))
        kept = ~np.fromiter(map({"", *missing}.__contains__, texts), bool, len(texts))
        self.missing_marks = {texts[at] for at in np.flatnonzero(~kept)} & missing
        self.texts = list(compress(texts, kept))
        self.values: list[Any] = self.texts
        if set(map(type, distinct)) != {str}:
            pairs = zip(distinct[kept], self.texts, strict=True)
            self.values = [cell if isinstance(cell, STORED) else text for cell, text in pairs]
            self.texts = [value for value in self.values if isinstance(value, str)]
        self.which = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)[which]

    @cached_property
    def is_plain(self) -> bool:
        """Whether every text is like -12.5. One match for them all saves much time."""
        joined = "\n".join([*self.texts, ""])
        return joined.count("\n") == len(self.texts) and bool(PLAIN_LINES.fullmatch(joined))

    def strays(self, form: str) -> list[Any]:
        """The first three values that are not of that form."""
        if form == "." and len(self.texts) == len(self.values) and self.is_plain:
            return []
        return list(islice((value for value in self.values if not fits(value, form)), 3))

    def where(self, value: Any) -> str:
        line = self.lines[np.argmax(self.which == self.values.index(value))]
        return f"Column {self.name!r} has {str(value)[:40]!r} on line {line}"

    def note(self, value: Any, what: str) -> None:
        self.notes.append(f"{self.where(value)}, {what}")

    def ask(self, value: Any, doubt: str, option: str, answers: dict[Any, str]) -> ValueError:
        """A question that `option` settles. `answers` says what each of its values would mean."""
        choices = " or ".join(f"{option}={one!r} {meaning}" for one, meaning in answers.items())
        alone = {self.name: next(iter(answers))}
        return ValueError(
            f"{self.where(value)}, {doubt}. Give {choices}. For this column alone, write "
            f"{option}={alone}. To keep it as text, give text={[self.name]}."
        )

    def refuse(self, value: Any, why: str) -> ValueError:
        return ValueError(
            f"{self.where(value)}, {why}. Mend it, give missing={[str(value)[:40]]}, list the line "
            f"in skip_lines, or keep the column as text with text={[self.name]}."
        )

    def spread(self, converted: pd.Index) -> pd.Series:
        """One converted value for each row. Whole numbers with a gap become floats."""
        return pd.Series(pd.api.extensions.take(converted.values, self.which, allow_fill=True))
