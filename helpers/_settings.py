"""Check the names and lists that a user gives as settings."""

from difflib import get_close_matches
from typing import Any

import pandas as pd


def require_column(table: pd.DataFrame, name: str) -> None:
    if name not in table.columns:
        names = {str(column).casefold(): column for column in table.columns}
        near = [names[match] for match in get_close_matches(str(name).casefold(), names)]
        advice = f"Did you mean {' or '.join(map(repr, near))}?"
        raise ValueError(
            f"There is no column {name!r}. "
            + (advice if near else f"The columns are {list(table.columns[:50])}.")
        )


def require_lists(**options: Any) -> None:
    for name, value in options.items():
        if isinstance(value, str | int | float):
            raise TypeError(f"{name} takes a list, as in {name}={[value]}.")


def as_list(values: object) -> list[object]:
    return list(values) if isinstance(values, list | tuple | set) else [values]
