"""What was settled for one table, as it is stored with that table for the next."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import pandas as pd

MISSING = {"?", "-", "–", "—", ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
KINDS = {"i": "numbers", "u": "numbers", "f": "numbers", "M": "dates"}  # By NumPy's letters.
FORMAT_1 = 1
CURRENT = 2


@dataclass
class Reading:
    """Saved models hold this as JSON, in `attrs["reading"]`: keep its fields working."""

    format: int = CURRENT
    missing: list[str] = field(default_factory=lambda: sorted(MISSING))
    styles: dict[str, dict[str, Any]] = field(default_factory=dict)
    totals: str | None = None

    @classmethod
    def of(cls, table: pd.DataFrame) -> Self:
        if "reading" not in table.attrs:
            return cls()
        stored = json.loads(table.attrs["reading"])
        if "format" not in stored:
            return cls(FORMAT_1, totals="keep", **stored)
        if stored["format"] > CURRENT:
            raise ValueError("The table given as like comes from a later Log Odds. Upgrade.")
        return cls(**stored)

    def stored(self) -> str:
        """As one string, which pandas need not copy for every column that is taken from a table."""
        return json.dumps(asdict(self))


def kind_of(column: pd.Series) -> str:
    values = column.cat.categories if column.dtype == "category" else column
    return KINDS.get(values.dtype.kind, "text")


def require_in_place(width: int, like: pd.DataFrame, earlier_width: int, notes: list[str]) -> None:
    """Without names, a lost column shifts those after it. Only unwanted last ones can be spared."""
    wanted = like.shape[1]
    if width == earlier_width or width == wanted == 1:
        return
    wants_the_first = set(like) == {f"column {n + 1}" for n in range(wanted)}
    if not (wants_the_first and wanted <= width < earlier_width):
        raise ValueError(
            f"This file has no header and {width} columns, and the earlier one had "
            f"{earlier_width}. Keep every column in its place, even if it is empty."
        )
    notes.append(f"These columns were taken for the first {width} of the earlier {earlier_width}.")
