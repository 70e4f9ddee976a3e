"""Check `read_table`'s arguments, and share out those that can differ by column."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from helpers._settings import require_column

TRUTH = ("True or False", lambda value: value in (True, False))
ALLOWED: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "decimal": ("'.' or ','", lambda value: value in (".", ",")),
    "dayfirst": TRUTH,
    "yearfirst": TRUTH,
    "fractions": TRUTH,
    "latest_year": ("a year such as 2025", lambda value: value in range(1800, 2201)),
    "totals": ("'drop' or 'keep'", lambda value: value in ("drop", "keep")),
}


def require_allowed(**options: Any) -> None:
    for name, given in options.items():
        wanted, is_allowed = ALLOWED[name]
        is_by_column = isinstance(given, Mapping) and name != "totals"
        for value in given.values() if is_by_column else [given]:
            if value is not None and not is_allowed(value):
                raise ValueError(f"{name} must be {wanted}, and is {value!r}.")


def styles_given(cells: pd.DataFrame, options: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Each column's arguments. A dictionary names its columns, and a lone value is for them all."""
    styles: dict[str, dict[str, Any]] = {name: {} for name in cells}
    for option, given in options.items():
        by_column = given if isinstance(given, Mapping) else dict.fromkeys(styles, given)
        for name, value in by_column.items():
            require_column(cells, name)
            if value is not None:
                styles[name][option] = value
    return styles
