"""Downloads as learning platforms and people make them."""

import io
import tempfile
import zipfile
from pathlib import Path

from log_odds.classroom.grading.download import Zips
from log_odds.classroom.grading.learners import find_learners
from tests.log_odds.classroom.launcher.folders import LESSON
from tests.notebook_text import ROOT

TWO, THREE = (ROOT / LESSON).read_bytes(), next(ROOT.glob("notebooks/03*")).read_bytes()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def found_in(download, gradebook=None):
    """For each learner, the lessons that were found, and then the notes."""
    with tempfile.TemporaryDirectory() as unpacked:
        learners, _ = find_learners(download, Zips(Path(unpacked)), gradebook)
    return {
        learner.name: [notebook.lesson.label for notebook in learner.submission.notebooks]
        + learner.submission.unread
        + learner.submission.notes
        for learner in learners
    }


def found(folder, files, gradebook=None):
    return found_in(lay_out(folder, files), gradebook)
