"""Read a notebook's cells, its calls of `check`, and their saved verdicts."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

Cell = dict[str, Any]

# A pattern and not a parser, since a learner's cell may hold a syntax error.
CHECK_CALL = re.compile(
    r"""^[^#\n]*\bcheck\(\s*(?:name\ ?=\ ?)?  # Not in a comment.
    ["'](?P<name>\w+)["']\s*,\s*
    (?:(?P<variable>[^\W\d]\w*)\s*,?\s*\))?
    """,
    re.MULTILINE | re.VERBOSE,
)
VERDICTS = ("Right. ", "Wrong. ", "Not attempted. ", "Not checked. ")


class CheckCall(NamedTuple):
    """The exercise's name, and the answer's. That is empty if the answer is no plain variable."""

    name: str
    variable: str


def cells_of(content: bytes) -> list[Cell]:
    """Asks less than nbformat does, since a repeated id or odd metadata harms no answer."""
    try:
        cells = json.loads(content)["cells"]
        return [cell | {"source": source_of(cell), "id": str(cell.get("id"))} for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        why = "it is damaged, or is not a notebook" if content else "it is empty"
        raise ValueError(why) from None


def source_of(cell: Cell) -> str:
    return "".join(cell["source"]).strip()


def code_in(cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.get("cell_type") == "code"]


def checks_in(source: str) -> list[CheckCall]:
    return [CheckCall(*found) for found in CHECK_CALL.findall(source)]


def names_checked(cells: Iterable[Cell]) -> set[str]:
    return {call.name for cell in code_in(cells) for call in checks_in(cell["source"])}


def passed_in(cells: list[Cell]) -> set[str]:
    """The exercises whose saved output says Right."""
    passed = set()
    for cell in code_in(cells):
        with suppress(AttributeError, TypeError):  # Odd outputs harm no answer.
            for call, verdict in zip(checks_in(cell["source"]), _verdicts_in(cell), strict=False):
                if verdict.startswith("Right"):
                    passed.add(call.name)
    return passed


def _verdicts_in(cell: Cell) -> list[str]:
    shown = (output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", []))
    return [text for text in map("".join, shown) if text.startswith(VERDICTS)]
