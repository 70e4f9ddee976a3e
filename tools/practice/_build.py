"""Put in the book all that its exercises need, and describe each page's to its script."""

import hashlib
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from log_odds.classroom.course.catalogue import Lesson, lessons
from log_odds.classroom.grading.assignments import solution_code
from tools.practice._lesson_names import recipes_for
from tools.practice._libraries import libraries
from tools.practice.in_browser.recipes import Recipes

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
FOLDER = "practice"  # Within the book's static files.
FROM_SCIPY = b"from scipy.special import expit"


@dataclass(frozen=True)
class Practice:
    """`pages` has what the script is told, for each notebook with an exercise that runs."""

    pages: dict[str, dict[str, Any]]
    runnable: set[str]


def add_practice(static: Path) -> Practice:
    """Files are named by their contents, so a browser's cache cannot mix two editions."""
    fetched = libraries()
    folder = static / FOLDER
    runtime = f"python-{_digest(b''.join(fetched.runtime.values()))}"
    (folder / runtime).mkdir(parents=True)
    for name, content in fetched.runtime.items():
        (folder / runtime / name).write_bytes(content)
    (folder / "licences.txt").write_text(fetched.licences, encoding="utf-8")

    course = _course()
    files = {
        "editor": _keep(folder, ".js", fetched.bundles["editor"]),
        "worker": _keep(folder, ".js", fetched.bundles["worker"]),
        "course": _keep(folder, ".zip", course),
        "runtime": runtime,
        "numpy": next(name for name in fetched.runtime if name.endswith(".whl")),
        # Scripts are imported, and so are not counted as they arrive.
        "bytes": len(course) + sum(len(c) for n, c in fetched.runtime.items() if ".mjs" not in n),
    }
    recipes = {one.path: recipes_for(one, partial(_keep, folder, ".pickle")) for one in lessons()}
    runnable = _rehearsed(recipes, folder, folder / str(files["course"]))
    pages: dict[str, dict[str, Any]] = {
        lesson.path: {"notebook": lesson.path, "files": files}
        | {"exercises": _exercises(lesson, recipes[lesson.path], runnable)}
        for lesson in lessons()
        if any(exercise.name in runnable for exercise in lesson.exercises)
    }
    contents = {
        path.replace(".ipynb", ".html"): [one["name"] for one in page["exercises"] if one["runs"]]
        for path, page in pages.items()
    }
    opening = f"const EXERCISES_BY_PAGE = {json.dumps(contents)};\n".encode()
    (static / "practice.js").write_bytes(opening + fetched.bundles["page"])
    return Practice(pages, runnable)


def _exercises(lesson: Lesson, recipes: list[Recipes], runnable: set[str]) -> list[dict[str, Any]]:
    sources = {cell["id"]: cell["source"] for cell in lesson.cells}
    return [
        {
            "name": name,
            "title": lesson.heading_of(name),
            "cell": cell_id,
            "starter": sources[cell_id],
            "recipes": new_names,
            "runs": name in runnable,
        }
        for (name, _, cell_id), new_names in zip(lesson.exercises, recipes, strict=True)
    ]


def _rehearsed(recipes: dict[str, list[Recipes]], values: Path, course: Path) -> set[str]:
    requests = []
    for lesson in lessons():
        solutions = solution_code(lesson)
        answers = []
        for name, variable, _ in lesson.exercises:
            checking = f'from helpers.exercises import check\ncheck("{name}", {variable})'
            answers.append(f"{solutions[name]}\n{checking}")
            so_far = recipes[lesson.path][: len(answers)]
            requests.append({"name": name, "answers": [*answers], "recipes": so_far})
    command = [sys.executable, "-I", *map(str, [HERE / "_rehearsal.py", course, values])]
    return set(json.loads(subprocess.check_output(command, input=json.dumps(requests).encode())))


def _course() -> bytes:
    """The checker as it is, the little of `helpers` that needs only NumPy, and `in_browser`."""
    paths = [
        *(ROOT / "log_odds/__init__.py", *ROOT.glob("log_odds/checker/**/*.py")),
        *(ROOT / "helpers/__init__.py", ROOT / "helpers/exercises/__init__.py"),
        ROOT / "helpers/frameworks.py",  # Project 3's tasks import it.
    ]
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    files |= {f"in_browser/{path.name}": path.read_bytes() for path in HERE.glob("in_browser/*.py")}
    # These need SciPy for its sigmoid alone, and the checker has one of its own.
    before, after = (ROOT / "helpers/logistic/_functions.py").read_bytes().split(FROM_SCIPY)
    own_sigmoid = b"from log_odds.checker.maths import sigmoid as expit"
    files["helpers/logistic.py"] = before + own_sigmoid + after
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return content.getvalue()


def _keep(folder: Path, suffix: str, content: bytes) -> str:
    path = folder / f"{_digest(content)}{suffix}"
    path.write_bytes(content)
    return path.name


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
