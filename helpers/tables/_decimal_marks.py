"""Decide each column's decimal mark, from its own values and from those of the other columns."""

import re
from typing import Any

from helpers.tables._columns import Column

CHOICES = re.compile(r"[1-9](?:,[1-9][0-9]?)?")  # "1,2" may be two answers, and not a number.
MOST_CHOICES = 20


def decimal_marks(forms: dict[Column, list[str]], sep: str | None) -> dict[Column, str]:
    """`forms` has the marks that fit each column. A mark is "" where nothing shows it."""
    sure = {column: fitting[0] for column, fitting in forms.items() if len(fitting) == 1}
    firm = {mark for column, mark in sure.items() if not all(map(CHOICES.fullmatch, column.texts))}
    shown = firm or (set(sure.values()) if sep != "," else set())
    if not shown and not sep and any(type(v) is float for c in forms for v in c.values):
        shown = {"."}  # A workbook's stored fractions.
    comma = next(iter(shown)) if len(shown) == 1 else ""
    # Semicolons often go with decimal commas, so there a point is not taken on trust.
    point = comma if sep == ";" else "" if "," in firm else "."

    lists = [column for column, mark in sure.items() if mark == "," and _could_be_choices(column)]
    others = {mark for column, mark in sure.items() if column not in lists}
    for column in lists:
        if _is_open(column):
            _ask_about_choices(column, others, sep)
    return {
        column: sure.get(column) or _unclear_mark(column, point, comma, "." in shown)
        for column in forms
    }


def _is_open(column: Column) -> bool:
    return not (column.style.get("decimal") or column.follows_format_1)


def _could_be_choices(column: Column) -> bool:
    def is_list(value: Any) -> bool:
        if not re.fullmatch(r"[1-9][0-9]?(,[1-9][0-9]?)?", str(value)):
            return False
        parts = [int(part) for part in str(value).split(",")]
        return max(parts) <= MOST_CHOICES and len(set(parts)) == len(parts)

    return all(map(is_list, column.values)) and any("," in text for text in column.texts)


def _ask_about_choices(column: Column, other_marks: set[str], sep: str | None) -> None:
    pairs = [text for text in column.texts if "," in text]
    # Whatever writes 1,3 for a number writes 1,1 and not 1,10.
    is_uneven = any(t.endswith("0") for t in pairs) and any(t[-2] == "," for t in pairs)
    are_commas_foreign = "," not in other_marks and (sep in (",", None) or "." in other_marks)
    if is_uneven or are_commas_foreign:
        doubt = "which could be a number or a list of choices"
        raise column.ask(pairs[0], doubt, "decimal", {",": "if it is a number"})


def _unclear_mark(column: Column, point: str, comma: str, are_points_shown: bool) -> str:
    unclear = next((text for text in column.texts if "." in text or "," in text), None)
    if unclear is None:  # It matters only to a later file, which stored numbers cannot guide.
        return comma if column.texts == column.values else ""
    doubt = "where the mark could be for decimals or for thousands"
    mark = point if "." in unclear else comma
    is_suspect = "." in unclear and mark == "." and _is_open(column)
    if not mark or (is_suspect and _look_like_thousands(column, are_points_shown)):
        answers = {".": "for a decimal point", ",": "for a decimal comma"}
        raise column.ask(unclear, doubt, "decimal", answers)
    column.note(unclear, f"{doubt}. It was read with decimal={mark!r}.")
    return mark


def _look_like_thousands(column: Column, are_points_shown: bool) -> bool:
    """Measurements all have three decimals, or else drop their last zeros and are of one size."""
    digits = [re.sub(r"[^0-9.]", "", str(value)) for value in column.values]
    pointed = [text for text in digits if "." in text]
    bare = [int(text) for text in digits if text.isdecimal() and int(text)]
    if not bare:
        is_round = len(pointed) > 1 and all(text.endswith("00") for text in pointed)
        return is_round and not are_points_shown
    largest = max(int(text.partition(".")[0] or 0) for text in pointed)
    return any(text.endswith("0") for text in pointed) or max(bare) > 10 * largest
