"""Course folders as learners leave them."""

import json
import subprocess
from functools import cache

import nbformat
import pytest

from log_odds.classroom.launcher.command import main
from tools.record_release import files_at

RELEASE = "56a2281"
WITHOUT_RECORD = "d7f1e60"  # The folders that it made have no .log-odds.json.
LESSON = "notebooks/02_score_to_probability.ipynb"


def log_odds(folder, *flags):
    main([str(folder), "--no-launch", *flags])


@cache
def released_files(commit=RELEASE):
    try:
        return files_at(commit)
    except (FileNotFoundError, subprocess.CalledProcessError):
        pytest.skip("This needs a clone with its whole history.")


def folder_with_no_record(folder):
    for name, content in released_files(WITHOUT_RECORD).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def edit(path):
    path.write_bytes(path.read_bytes().replace(b"= ...", b"= 2.94"))
    return path.read_bytes()


def run_and_save(path):
    """New outputs and metadata, and the empty cell that Shift+Enter leaves at the end."""
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["language_info"]["version"] = "3.12.1"
    first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    first["outputs"] = [nbformat.v4.new_output("stream", text="mine")]
    notebook["cells"].append(nbformat.v4.new_code_cell())
    path.write_text(json.dumps(notebook))
    return path.read_bytes()
