"""Start a learner's process, in a folder laid out as their own copy of the course was."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from log_odds.classroom.course.files import COURSE
from log_odds.classroom.grading.process import LearnerProcess, Limits, ProcessLost
from log_odds.classroom.grading.sandbox import SANDBOXES, Sandbox
from log_odds.classroom.grading.scratch import scratch_folder
from log_odds.classroom.grading.submissions import Notebook

STARTING_SECONDS = 120
COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))$")  # What Canvas or a browser adds to a repeated name.
WAYS_ON = """No sandbox can be started, so no notebook was run.
{reasons}
There are three ways on, which docs/grading.md explains:
  1. On Linux, or in WSL on Windows, install bubblewrap: sudo apt install bubblewrap
  2. Run this command in a Linux container, where Landlock serves from Linux 6.12.
  3. Add --unconfined. Learners' code can then read, change and send whatever you can."""


@dataclass
class Workplace:
    sandbox: Sandbox
    limits: Limits
    _home: dict[Path, bytes] = field(default_factory=dict)

    def try_out(self) -> None:
        """Raise an OSError with the reason if no process can run here."""
        with scratch_folder() as scratch, self._started(scratch) as process:
            try:
                reply = process.ask(STARTING_SECONDS, "run", "import matplotlib.pyplot")
            except ProcessLost as lost:
                raise OSError(process.complaint() or f"it {lost}") from None
            if reply["error"]:
                raise OSError(reply["error"])
            # matplotlib has just listed the fonts, which would take each notebook a second or more.
            files = (path for path in scratch.glob("home/**/*") if path.is_file())
            self._home = {path.relative_to(scratch): path.read_bytes() for path in files}

    @contextmanager
    def process_for(self, notebook: Notebook) -> Iterator[LearnerProcess]:
        with scratch_folder() as scratch:
            course, modules = scratch / "course", scratch / "modules"
            folder = (course / notebook.lesson.path).parent
            folder.mkdir(parents=True)
            for table in (COURSE / "data").glob("*.csv"):
                _copy(table, course / "data" / table.name)
            for name, source in notebook.companions.items():
                place = Path(os.path.normpath(folder / name))
                if place.is_relative_to(course):
                    _copy(source, place)
                file = PurePosixPath(name)
                if file.suffix == ".py":
                    _copy(source, modules / f"{COPY_NUMBER.sub('', file.stem)}.py")
            with self._started(scratch) as process:
                process.ask(STARTING_SECONDS, "enter", str(folder), str(modules))
                yield process

    def _started(self, scratch: Path) -> LearnerProcess:
        (scratch / "home").mkdir()
        for name, content in self._home.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(content)
        return LearnerProcess(self.sandbox, scratch, self.limits)


def confined_workplace(limits: Limits) -> tuple[str, Workplace]:
    """The first sandbox that starts, and its name."""
    reasons = []
    for name, sandbox in SANDBOXES.items():
        try:
            workplace = Workplace(sandbox, limits)
            workplace.try_out()
            return name, workplace
        except OSError as error:
            reasons.append(f"  {name}: {error}")
    raise OSError(WAYS_ON.format(reasons="\n".join(reasons)))


def _copy(source: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, place)
