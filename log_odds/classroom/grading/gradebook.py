"""Read a class list, and write the marks as its system imports them."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from helpers.tables import read_table
from log_odds.classroom.grading.senders import words_of

CANVAS_COLUMNS = ["Student", "ID", "Section"]
MOODLE_COLUMNS = ["Identifier", "Grade", "Last modified (grade)"]
CANVAS_ASSIGNMENT = re.compile(r"(.+) \(\d+\)")
POINTS_ROW = "Points Possible"
ID_HEADING = re.compile(r"\b(\w?id|ids|identifier|number|no|login|user ?name|e ?mail|\w+id)\b")
NAME_HEADING = re.compile(
    r"((first|last|full|given|family|student|sur|fore) ?)?names?|student|learner"
)
NOT_A_PERSONS = re.compile(r"group|team|section|class|course|room|seat|phone|mobile")


@dataclass(frozen=True)
class Person:
    """`row` is their place in the table. Canvas and Moodle go by the first of `ids`."""

    row: int
    name: str
    ids: tuple[str, ...]

    def __str__(self) -> str:
        return (
            f"{self.name} ({self.ids[0]})" if self.ids and self.name else self.name or self.ids[0]
        )


@dataclass
class Gradebook:
    """`table` has the columns to write back, and `column` is the one for the marks."""

    system: str
    table: pd.DataFrame
    people: list[Person]
    column: str = "grade"
    points: float | None = None
    is_new_assignment: bool = False

    def filled(self, grades: dict[Person, float | None]) -> pd.DataFrame:
        """Whoever has no grade keeps what the export had, so that importing changes nothing."""
        table = self.table.copy()
        for person, grade in grades.items():
            if grade is not None:
                table.loc[person.row, self.column] = f"{grade:g}"
        return table


def read_gradebook(path: Path, assignment: str | None, points: float | None) -> Gradebook:
    try:
        cells = read_table(path, as_given=True, totals="keep")
    except ValueError as error:
        cause = str(error).split(". ")[0]  # The rest names an argument, which a command lacks.
        raise ValueError(
            f"{path.name} could not be read: {cause.removesuffix('.')}. Save it as CSV UTF-8 or "
            "as one sheet of an .xlsx file, with the headings name and id on its first line."
        ) from None
    table = cells.astype(object).map(_as_text)
    usual = {name.casefold(): name for name in [*CANVAS_COLUMNS, *MOODLE_COLUMNS]}
    known = table.rename(columns=lambda name: usual.get(name.casefold(), name))
    has_assignments = any(map(CANVAS_ASSIGNMENT.fullmatch, table)) or "SIS Login ID" in table
    has_points_row = any(POINTS_ROW in cell for cell in table.iloc[:3, 0])
    if "ID" in known and (has_assignments or has_points_row or assignment):
        gradebook = _canvas(known, assignment, points)
    elif "Identifier" in known and known["Identifier"].str.fullmatch(r"Participant ?\d+").any():
        gradebook = _moodle(known, points)
    else:
        gradebook = _plain(table, points)
    if not gradebook.people:
        raise ValueError(f"{path.name} lists nobody.")
    first_ids = Counter(person.ids[0] for person in gradebook.people if person.ids)
    if repeated := [one for one, count in first_ids.items() if count > 1]:
        raise ValueError(f"{path.name} has the id {repeated[0]} on more than one row.")
    return gradebook


def _canvas(table: pd.DataFrame, assignment: str | None, points: float | None) -> Gradebook:
    _require_columns(table, CANVAS_COLUMNS, "Canvas")
    is_points_row = table["Student"].str.contains(POINTS_ROW) & (table["ID"] == "")
    titles = {name: name for name in table if table.loc[is_points_row, name].str.match(r"\d").any()}
    titles |= {name: found[1] for name in table if (found := CANVAS_ASSIGNMENT.fullmatch(name))}
    chosen = [
        name
        for name, title in titles.items()
        if not assignment or assignment.casefold() in (name.casefold(), title.casefold())
    ]
    if len(chosen) != 1 and not (assignment and points and not chosen):
        raise ValueError(
            f"Say which assignment the marks are for, with --assignment. The export has "
            f"{', '.join(map(repr, titles)) or 'none'}. For a new one, give its name and --points."
        )
    column = chosen[0] if chosen else str(assignment)
    if chosen and is_points_row.any():
        points = _agreed(points, table.loc[is_points_row, column].iloc[0])
    if not points:
        raise ValueError(f"The export gives no points for {column!r}. Give them with --points.")

    learners = table[table["ID"] != ""].set_axis(range(1, 1 + (table["ID"] != "").sum()))
    id_columns = [name for name in ("ID", "SIS User ID", "SIS Login ID") if name in table]
    people = _people(learners, ["Student"], id_columns)
    # Canvas would take any other column, such as the notes, for a new assignment.
    written = learners.reindex([0, *learners.index], columns=[*CANVAS_COLUMNS, column]).astype(
        object
    )
    written.loc[0, ["Student", column]] = [f"    {POINTS_ROW}", f"{points:g}"]
    return Gradebook("Canvas", written, people, column, points, not chosen)


def _moodle(table: pd.DataFrame, points: float | None) -> Gradebook:
    _require_columns(table, MOODLE_COLUMNS, "Moodle")
    table = table[table["Identifier"] != ""]
    maximum = [name for name in table if name.casefold() == "maximum grade"]
    if maximum:
        points = _agreed(points, table[maximum[0]].iloc[0])
    if not points:
        raise ValueError("The worksheet has no maximum grade. Give one with --points.")
    names = [name for name in table if name.casefold() == "full name"]
    emails = [name for name in table if name.casefold() in ("email address", "id number")]
    numbered = table.assign(Identifier=table["Identifier"].str.replace(r"\D", "", regex=True))
    people = _people(numbered, names, ["Identifier", *emails])
    kept = [name for name in table if name in [*MOODLE_COLUMNS, *names, *maximum]]
    return Gradebook("Moodle", table[kept], people, "Grade", points)


def _plain(table: pd.DataFrame, points: float | None) -> Gradebook:
    headings = {name: " ".join(words_of(name)) for name in table}
    ids = [
        name
        for name, words in headings.items()
        if ID_HEADING.search(words) and not NOT_A_PERSONS.search(words)
    ]
    names = [name for name, words in headings.items() if NAME_HEADING.fullmatch(words)]
    if not ids and not names:
        raise ValueError(
            f"The class list has the columns {list(table)}. It needs a first line with the "
            "headings name and id. An export from Canvas or Moodle must be in English."
        )
    kept = table[[name for name in table if name in names + ids]]
    kept = kept[(kept != "").any(axis=1)]
    return Gradebook("", kept, _people(kept, names, ids), points=points)


def _as_text(cell: object) -> str:
    """An id that has been through pandas may have gained a ".0"."""
    return "" if pd.isna(cell) else re.sub(r"^(\d+)\.0$", r"\1", str(cell).strip())


def _require_columns(table: pd.DataFrame, names: list[str], system: str) -> None:
    if missing := [name for name in names if name not in table]:
        raise ValueError(
            f"{system} needs the column {missing[0]!r}. Export the file again, in English, "
            "with each whole name in one column."
        )


def _people(table: pd.DataFrame, names: list[str], ids: list[str]) -> list[Person]:
    return [
        Person(row, " ".join(filter(None, cells[names])), tuple(filter(None, cells[ids])))
        for row, cells in table.iterrows()
    ]


def _agreed(asked: float | None, exported: str) -> float | None:
    if not re.fullmatch(r"\d+([.,]\d\d?)?", exported) or not float(exported.replace(",", ".")):
        return asked
    points = float(exported.replace(",", "."))
    if asked not in (None, points):
        raise ValueError(f"The assignment is out of {points:g} points, so leave out --points.")
    return points
