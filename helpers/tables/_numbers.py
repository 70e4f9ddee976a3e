"""Convert a column of numbers or of durations, minding its unit."""

import re
from datetime import time, timedelta
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables._columns import DURATION, UNIT, Column

ELAPSED = re.compile(r"([0-9]+):([0-5][0-9]):([0-5][0-9](?:\.[0-9]+)?)")


def parsed(values: list[Any], mark: str) -> np.ndarray:
    """Floats for stored numbers, and for texts that fit the decimal mark. Units are dropped."""
    joined = "\n".join(value for value in values if isinstance(value, str))
    plain = re.sub(rf"[^-\d\neE(−{mark}]", "", re.sub(UNIT, "", joined)).replace(mark, ".")
    texts = (f"-{x[:-1]}" if x[-1] == "-" else x for x in re.sub("[(−]", "-", plain).split())
    return np.array([next(texts) if isinstance(v, str) else v for v in values], float)


def numbers(column: Column, mark: str) -> pd.Index:
    stored = column.values if len(column.texts) < len(column.values) else []
    if times := [value for value in stored if isinstance(value, DURATION)]:
        raise column.refuse(times[0], "which is a time among numbers")
    units = set() if column.is_plain else set(re.findall(UNIT, "\n".join(column.texts)))
    unit = max(units, default="")
    example = next((text for text in column.texts if unit in text), None)
    if len(units) > 1:
        raise column.refuse(example, "and mixes units")
    earlier = column.style.get("unit", unit)
    if unit and earlier and unit != earlier:
        raise column.refuse(example, f"but the earlier unit was {earlier!r}")
    is_plain = column.is_plain and mark != ","
    values = np.array(column.values, float) if is_plain else parsed(column.values, mark or ".")
    if np.isinf(values).any():
        raise column.refuse(column.values[np.isinf(values).argmax()], "which is too large")
    if "%" in (unit, earlier):
        values = _on_one_scale(column, values, earlier)
        unit = earlier
    if units:
        column.note(example, f"and was read as numbers, without its {max(units)} signs.")
    column.style.update(decimal=mark, unit=unit)
    return _whole_if_possible(values)


def _on_one_scale(column: Column, values: np.ndarray, unit: str) -> np.ndarray:
    """A currency sign may be left off, but a percent sign may not: 12% may be written 0.12."""
    has_sign = np.array([isinstance(v, str) and "%" in v for v in column.values], bool)
    odd = (has_sign != (unit == "%")) & (values != 0)
    fractions = column.style.get("fractions")
    if column.follows_format_1 and unit == "%" and has_sign.any():
        fractions = bool(fractions)
    if odd.any() and fractions is None:
        is_mixed = has_sign.any() and unit == "%"
        doubt = "among percentages" if is_mixed else f"but the earlier unit was {unit!r}"
        answers = {True: "if 0.15 means 15%", False: "if 15 means 15%"}
        raise column.ask(column.values[odd.argmax()], doubt, "fractions", answers)
    if fractions:
        # By way of its digits, since 0.07 * 100 is not 7.
        scale = 100 if unit == "%" else 0.01
        values[odd] = [float(f"{value * scale:.15g}") for value in values[odd]]
    return values


def holds_durations(column: Column) -> bool:
    """Whether a workbook stores them, or they follow such a column and are written 1:30:00."""
    is_expected = column.style.get("unit") == "seconds" or len(column.texts) < len(column.values)
    return is_expected and bool(column.values) and None not in map(_seconds, column.values)


def durations(column: Column) -> pd.Index:
    if column.style.get("unit", "seconds") != "seconds":
        raise column.refuse(column.values[0], "which is a time, unlike the earlier numbers")
    column.style["unit"] = "seconds"
    column.note(column.values[0], "and was read as numbers of seconds.")
    return _whole_if_possible(np.array([_seconds(value) for value in column.values], float))


def _seconds(value: Any) -> float | None:
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, str | time) and (parts := ELAPSED.fullmatch(str(value))):
        return 3_600 * int(parts[1]) + 60 * int(parts[2]) + float(parts[3])
    return None


def _whole_if_possible(values: np.ndarray) -> pd.Index:
    is_whole = not np.any(values % 1) and np.all(np.abs(values) < 2**53)
    return pd.Index(values.astype(int) if is_whole else values)
