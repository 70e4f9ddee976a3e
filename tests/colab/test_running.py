"""Colab copies, each run alone among the versions of preinstalled.txt. This is not Colab itself."""

import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from helpers.widget_saving import WIDGET_VIEW
from tools.site import Repository

# Between them: TensorFlow, widgets, a data file, the lasso, statsmodels, skrub, boosting, ONNX.
LESSONS = os.environ.get("COLAB_LESSONS", "05 08 14 17 templates/table templates/text").split()
COURSE = Repository("OWNER/REPOSITORY").beside_colab_copies("log-odds.zip")


def uv(*arguments):
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def installed(python):
    packages = json.loads(uv("pip", "list", "--format=json", "--python", python))
    return {package["name"]: package["version"] for package in packages}


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    python = folder / "env/bin/python"
    uv("venv", "--python", "3.13", folder / "env")
    uv("pip", "install", "--python", python, "-r", Path(__file__).with_name("preinstalled.txt"))
    kernel = folder / "kernels/colab/kernel.json"
    kernel.parent.mkdir(parents=True)
    command = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel.write_text(json.dumps({"argv": command, "display_name": "Colab", "language": "python"}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(folder))
        patch.delenv("PYTHONPATH", raising=False)
        yield python, installed(python)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_copy_runs_alone_and_changes_only_chardet_and_scikit_learn(book, colab, lesson, tmp_path):
    python, before = colab
    (path,) = (book / "colab/notebooks").glob(f"{lesson}*.ipynb")
    notebook = nbformat.read(path, 4)
    first = notebook.cells[0]
    assert COURSE in first.source
    first.source = first.source.replace(COURSE, str(book / "colab/log-odds.zip"))
    where = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, kernel_name="colab", timeout=600, resources=where).execute()

    after = installed(python)
    assert {name for name in before if after[name] != before[name]} == {"chardet", "scikit-learn"}
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    assert any(WIDGET_VIEW in data for data in shown) == (lesson != "templates/text")
    assert any("Not attempted" in data.get("text/html", "") for data in shown) == lesson.isdigit()
