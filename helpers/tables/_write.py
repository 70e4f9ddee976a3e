"""Write a table without overwriting anything, and so that a spreadsheet runs none of it."""

import io
from pathlib import Path

import pandas as pd
from openpyxl.utils.exceptions import IllegalCharacterError


def write_table(table: pd.DataFrame, path: str | Path) -> None:
    """Write `table` to a new .xlsx or .csv file.

    In .xlsx all text stays text. CSV has no types, so there an apostrophe goes before any text
    that could be a formula, and a spreadsheet may still take text such as 007 for a number.
    """
    path = Path(path).expanduser()
    writers = {".xlsx": _as_workbook, ".csv": _as_csv}
    if path.suffix.lower() not in writers:
        raise ValueError(f"The name {path.name!r} must end in .xlsx or .csv.")
    content = writers[path.suffix.lower()](table)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise FileExistsError(f"{path} exists, and was left as it is. Choose a new name.") from None


def _as_csv(table: pd.DataFrame) -> bytes:
    def defuse(value: object) -> object:
        is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if is_formula else value

    # The byte order mark is what tells Excel that this is UTF-8.
    return table.map(defuse).rename(columns=defuse).to_csv(index=False).encode("utf-8-sig")


def _as_workbook(table: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as writer:
        try:
            table.to_excel(writer, index=False)
        except IllegalCharacterError:
            raise ValueError(
                "The table has control characters, which only .csv can hold."
            ) from None
        for row in writer.book.active.iter_rows():
            for cell in row:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
    return file.getvalue()
