"""Values and errors, written briefly for a verdict."""

import inspect
import re
import reprlib
import sys
import traceback
from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np

from helpers.exercises._exercise import Exercise, Made

MOST = 12
_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


def show(value: Any, depth: int = 0) -> str:
    if depth > 3:  # A list can contain itself.
        return "..."
    if isinstance(value, Made):
        return value.shown_as or show(value.make())
    if hasattr(value, "columns"):
        table = value.rename_axis(index=None, columns=None)
        return "\n" + table.to_string(max_rows=MOST, max_cols=MOST, float_format=show)
    if isinstance(value, Mapping) or hasattr(value, "to_dict"):
        entries = islice(value.items(), MOST + 1)
        text = _listed("{}", [f"{show(key)}: {show(part, depth + 1)}" for key, part in entries])
        return text if isinstance(value, Mapping) else f"Series({text})"
    if hasattr(value, "__array__") and not inspect.isclass(value):
        array = np.asarray(value)
        value = (
            array[tuple(slice(MOST + 1) for _ in array.shape)].tolist()
            if array.ndim
            else array.item()
        )
    if isinstance(value, list | tuple):
        parts = [show(part, depth + 1) for part in value[: MOST + 1]]
        return _listed("()" if isinstance(value, tuple) else "[]", parts)
    return f"{value:.7g}" if isinstance(value, float) else _brief.repr(value)


def input_of(exercise: Exercise, case: tuple[Any, ...]) -> dict[str, str]:
    names = inspect.signature(exercise.solve).parameters
    given = [f"{name} = {show(part)}" for name, part in zip(names, case, strict=False)]
    tall = any("\n" in part for part in given)
    return {"input": ("\n" if tall else ", ").join(given)} if given else {}


def line_of(error: BaseException) -> dict[str, str]:
    """The last line of the learner's own that was running."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    for frame, line in reversed(
        list(zip(frames, traceback.extract_tb(error.__traceback__), strict=False))
    ):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        installed = re.search(r"(site|dist)-packages|\.pyx$", line.filename)
        if not installed and package not in {"helpers", *sys.stdlib_module_names}:
            where = "" if line.name.startswith("<") else f"  (in {line.name})"
            return {"at": (line.line or f"line {line.lineno}") + where}
    return {}


def _listed(brackets: str, parts: list[str]) -> str:
    shown = parts if len(parts) <= MOST else [*parts[:MOST], "..."]
    return brackets[0] + ", ".join(shown) + brackets[1]
