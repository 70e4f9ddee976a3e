"""Is a row's number the sum or the mean of those above it, and how likely is that by chance?"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.tables._columns import DURATION, Column, as_text, fits
from helpers.tables._numbers import parsed

SAMPLE_ROWS = 1_000


class Match(NamedTuple):
    kind: str  # "sum", "mean", or "" for neither.
    chance: float  # How often an ordinary row would match as well.


NO_MATCH = Match("", 1.0)


def is_amount(cell: object) -> bool:
    if isinstance(cell, str):
        return fits(cell.strip(), ".") or fits(cell.strip(), ",")
    return not isinstance(cell, DURATION) and fits(cell, ".")


def sample_of(above: pd.Series) -> pd.Series:
    if len(above) <= SAMPLE_ROWS:
        return above
    return above.iloc[np.random.default_rng(0).choice(len(above), SAMPLE_ROWS, replace=False)]


def could_match(cell: object, sample: pd.Series, missing: set[str]) -> Match | None:
    """What a sample of a long column leaves possible. It spares reading most columns whole."""
    found = None
    for value, values in _readings(cell, sample, missing):
        if abs(value) > np.abs(values).max():
            return Match("sum", 1.0)
        is_central = abs(value - values.mean()) <= values.std() / 4 + _last_place(value) / 2
        found = Match("mean", 1.0) if is_central else found or NO_MATCH
    return found


def match(cell: object, above: pd.Series, missing: set[str]) -> Match | None:
    """The best match under either decimal mark, or None if the column can show nothing."""
    found = [_compared(value, values) for value, values in _readings(cell, above, missing)]
    return min(filter(None, found), key=lambda one: (not one.kind, one.chance), default=None)


def _readings(cell: object, above: pd.Series, missing: set[str]) -> list[tuple[float, np.ndarray]]:
    """The cell and the column as numbers, under each mark that fits both and changes them."""
    column = Column(above, missing, [])
    readings = []
    cell = as_text(cell) if isinstance(cell, str) else cell
    if len(column.texts) < len(column.values) and any(
        isinstance(value, DURATION) for value in column.values
    ):
        return []
    for mark in ".,":
        if column.values and fits(cell, mark) and not column.strays(mark):
            values = parsed([*column.values, cell], mark)
            if np.abs(values).max() < 1e100:  # Beyond that, squares overflow.
                readings.append((values[-1], values[column.which[column.which >= 0]]))
            if not any("." in text or "," in text for text in [str(cell), *column.texts]):
                break
    return readings


def _compared(value: float, values: np.ndarray) -> Match | None:
    if len(values) < 2 or not values.any():
        return None
    place, step = _last_place(value), _step(values)
    total, mean = values.sum(), values.mean()
    # A total of unrounded parts differs a little from the total of those that are shown.
    slack = min(len(values) / 2, np.sqrt(len(values))) * step if 0 < step < 1 else 0
    slack = max(slack, place / 2 if place > step else 0, 1e-9 * abs(total))
    if abs(value - total) <= slack and np.count_nonzero(values) > 1 and value:
        # Where values double, as doses do, each is about such a sum.
        if len(values) > 3 and np.allclose([values[:-1].sum(), 2 * values[-2]], values[-1], 0.1):
            return None
        return Match("sum", _chance(value, values, step + 2 * abs(value - total)))
    if np.ptp(values) == 0:
        return None if value == mean else NO_MATCH
    if abs(value - mean) <= place / 2 + 1e-9 * abs(mean):
        # An ordinary value seldom has more decimals than all of those above it.
        rarity = min(len(values), SAMPLE_ROWS) if place < min(step, 1) else 1
        return Match("mean", _chance(value, values, place) / rarity)
    return NO_MATCH


def _last_place(value: float) -> float:
    """0.01 for 1.25, and 1 for a whole number."""
    return 10.0 ** -len(np.format_float_positional(value, 12, trim="-").partition(".")[2])


def _step(values: np.ndarray) -> float:
    """The finest difference that the column shows: 0.1 for 1.5 and 2, and 10 for 20 and 30."""
    some = values[:SAMPLE_ROWS]
    place = min(map(_last_place, np.unique(some)))
    if place == 1 and np.abs(some).max() < 2**53:
        return max(1.0, float(np.gcd.reduce(some.astype(np.int64))))
    return place


def _chance(value: float, values: np.ndarray, width: float) -> float:
    """How often an ordinary value falls in that width round `value`, allowing for long tails."""
    if np.allclose(np.diff([*values[-3:], value], 2), 0, atol=1e-9 * abs(value)):
        return 1.0  # It carries on a count, as the 3 of 1, 2, 3 does.
    distance = abs(value - np.median(values))
    quartiles = np.percentile(values, [25, 75])
    spread = max(quartiles[1] - quartiles[0], width)
    smooth = width / (np.pi * spread * (1 + (distance / spread) ** 2))
    return max(smooth, np.mean(np.abs(values - value) <= width / 2), 1e-30)
