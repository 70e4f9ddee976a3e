"""A record of the notebooks marked so far, from which a stopped run carries on."""

import hashlib
import json
import secrets
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from log_odds.checker.show.verdict import Verdict
from log_odds.classroom.grading.marks import NOT_MARKED, Marks
from log_odds.classroom.grading.process import Limits
from log_odds.classroom.grading.submissions import Notebook
from log_odds.classroom.writing import write_whole


class Journal:
    """A line of JSON for each thing noted, so that a crash can spoil only the last."""

    def __init__(self, path: Path, seed: str | None, limits: Limits) -> None:
        self.path = path
        self.limits = limits
        self.entries: dict[str, Any] = {}
        self._digest_of = cache(lambda path: _digest(path.read_bytes()))
        for line in path.read_bytes().splitlines() if path.exists() else []:
            with suppress(ValueError, TypeError):
                self.entries.update(json.loads(line))
        if path.exists() and "seed" not in self.entries:
            raise ValueError(f"{path} is not a record of marking. Choose another --output.")
        self.seed = seed or self.entries.get("seed") or secrets.token_hex(8)

    def begin(self) -> None:
        self._note("seed", self.seed)

    def key_of(self, notebook: Notebook) -> str:
        """It changes with anything that could change the marks."""
        cells = [(c.get("cell_type"), c["id"], c["source"]) for c in notebook.cells]
        files = {name: self._digest_of(path) for name, path in notebook.companions.items()}
        work = [cells, files, notebook.order_run(), sorted(notebook.saved_as_right)]
        lesson = [cell["source"] for cell in notebook.lesson.cells]
        settings = [self.seed, self.limits.seconds, self.limits.gigabytes]
        return _digest(json.dumps([work, lesson, settings]).encode())

    def marks_for(self, notebook: Notebook) -> Marks | None:
        if not (kept := self.entries.get(self.key_of(notebook))):
            return None
        verdicts = {name: Verdict(**fields) for name, fields in kept["verdicts"].items()}
        return Marks(notebook.lesson, verdicts, kept["notes"])

    def keep(self, notebook: Notebook, marks: Marks) -> None:
        """What was not marked is left out, to be tried again."""
        if not marks.count(NOT_MARKED):
            verdicts = {name: asdict(verdict) for name, verdict in marks.verdicts.items()}
            self._note(self.key_of(notebook), {"verdicts": verdicts, "notes": marks.notes})

    def require_replaceable(self, path: Path) -> None:
        """Only what an unfinished run wrote, and nobody has since changed, may be written over."""
        if not path.exists():
            return
        files = [file for file in [path, *path.rglob("*")] if file.is_file()]
        if not self.entries or not all(_digest(f.read_bytes()) in self.entries for f in files):
            raise FileExistsError(f"{path} exists, and was left as it is. Choose a new --output.")

    def write(self, path: Path, content: bytes) -> None:
        self._note(_digest(content), "written")
        write_whole(path, content)

    def _note(self, key: str, value: Any) -> None:
        self.entries[key] = value
        with self.path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps({key: value}))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
