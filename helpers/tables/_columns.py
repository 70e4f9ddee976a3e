"""One column's cells, and the forms in which people write numbers and dates."""

import re
from collections.abc import Collection, Iterator
from datetime import date
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

UNIT = r"(?:[A-Z]{0,2}[$€£¥₹]|%|kr\.?|zł|Kč|CHF|EUR|GBP|USD)"


def _number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    thousands = rf"[1-9][0-9]{{0,2}}(?:[{grouping} \u00a0\u202f'’][0-9]{{3}})+"
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" * (grouping == ",")
    whole = rf"(?:[0-9]+|{thousands}{lakhs})"
    plain = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,3}})?"
    amount = rf"(?:{UNIT}\s?)?{plain}(?:\s?{UNIT})?"
    negative = rf"{UNIT}\s?[-−]{plain}|(?:{UNIT}\s?)?\({amount}\)|{whole}[{decimal}][0-9]+-"
    return re.compile(rf"[-+−]?{amount}|{negative}")


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|(?:\d\d?[-/.]\d\d?[-/.]|\d\d?[- ]{MONTH}[- ])(?:\d{{4}}|\d\d)"
    rf"|{MONTH} \d\d?,? \d{{4}})"
    r"(?:[ T]\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|[-+]\d\d(?::?\d\d)?))?)?",
    re.IGNORECASE,
)


def as_text(cell: Any) -> str:
    return str(cell).strip()


def is_number_or_date(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in (*NUMBER.values(), DATE))


class Column:
    """Each distinct value is examined once. `which` gives each row's value, or -1 if missing."""

    def __init__(self, cells: pd.Series, missing: Collection[str]) -> None:
        self.name, self.lines = str(cells.name), cells.index
        which, distinct = pd.factorize(cells.to_numpy())
        texts = [as_text(cell) for cell in distinct]
        kept = np.array([bool(text) and text not in missing for text in texts])
        self.values: list[Any] = [
            cell if isinstance(cell, int | float | date) else text
            for cell, text in compress(zip(distinct, texts, strict=True), kept)
        ]
        self.texts = [value for value in self.values if isinstance(value, str)]
        self.which = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)[which]
        self.marks = set(missing).intersection(texts)

    def matches(self, pattern: re.Pattern[str]) -> Iterator[Any]:
        """For each value, whether it is of that form, or is stored as that kind of thing."""
        stored = date if pattern is DATE else int | float
        return (
            pattern.fullmatch(value) if isinstance(value, str) else isinstance(value, stored)
            for value in self.values
        )

    def where(self, value: Any) -> str:
        line = self.lines[np.argmax(self.which == self.values.index(value))]
        return f"Column {self.name!r} has {as_text(value)[:40]!r} on line {line}"

    def refuse(self, value: Any, why: str) -> ValueError:
        return ValueError(
            f"{self.where(value)}, {why}. Mend the file, call it missing with "
            f"missing={[as_text(value)[:40]]}, or keep the column as text with text={[self.name]}."
        )

    def spread(self, converted: pd.Index) -> pd.Series:
        """One converted value for each row."""
        return pd.Series(pd.api.extensions.take(converted.array, self.which, allow_fill=True))

    def as_text(self) -> pd.Series:
        # New strings, since the old ones lie among the file's rows and would pin their memory.
        copies = "\0".join(map(as_text, self.values)).split("\0")
        return self.spread(pd.Index(copies, dtype="str"))
