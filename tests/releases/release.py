"""The release, taken from git's history and run by its own code."""

import copy
import io
import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import nbformat

from log_odds.classroom.course.cells import checks_in
from tests.log_odds.classroom.launcher.folders import RELEASE
from tests.notebook_text import ROOT

VERDICT = re.compile(r"^(Right|Wrong|Not attempted|Not checked|Waiting)\. ", re.MULTILINE)


def git(*words):
    # A skip would let a shallow clone pass with neither promise tested.
    result = subprocess.run(["git", *words], cwd=ROOT, capture_output=True)
    assert result.returncode == 0, f"This needs git's whole history: {result.stderr.decode()}"
    return result.stdout


def notebook_names():
    names = git("ls-tree", "-r", "--name-only", RELEASE, "notebooks").decode().splitlines()
    return [name.removeprefix("notebooks/").removesuffix(".ipynb") for name in names]


def stored(name):
    return nbformat.reads(git("show", f"{RELEASE}:notebooks/{name}.ipynb").decode(), as_version=4)


def solved(name):
    """A lesson in which each exercise's cell, outputs and all, is the solution's."""
    lesson = stored(name)
    imports, *answers = [c for c in stored(f"solutions/{name}").cells if c.cell_type == "code"]
    answers[0].source = f"{imports.source}\n\n{answers[0].source}"
    by_name = {checks_in(cell.source)[0].name: cell for cell in answers}
    for cell in lesson.cells:
        if cell.cell_type == "code" and (calls := checks_in(cell.source)):
            answer = by_name.pop(calls[0].name)
            cell.source, cell.outputs = answer.source, copy.deepcopy(answer.outputs)
    assert not by_name
    return lesson


def install(site):
    """Lay the release out as its wheel does."""
    zipfile.ZipFile(io.BytesIO(git("archive", "--format=zip", RELEASE))).extractall(site)
    for name in ["data", "docs", "notebooks"]:
        (site / name).rename(site / "helpers" / name)
    return site


def run_python(site, code, *arguments, cwd=None):
    """What `code` prints, with the `helpers` that is in `site`."""
    guard = f"import helpers; assert helpers.__path__[0] == {str(site / 'helpers')!r}\n"
    command = [sys.executable, "-P", "-c", guard + code, *arguments]
    settings = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1", "MPLBACKEND": "Agg"}
    return subprocess.check_output(command, cwd=cwd, env=settings, encoding="utf-8")


def released_log_odds(site, *arguments, cwd=None):
    code = "from helpers.classroom._launcher import main; main()"
    return run_python(site, code, *arguments, "--no-launch", cwd=cwd)


def todays_log_odds(*arguments, cwd=None):
    command = [Path(sysconfig.get_path("scripts")) / "log-odds", *arguments, "--no-launch"]
    settings = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.check_output(command, cwd=cwd, env=settings, encoding="utf-8")
