"""The autograder's two scripts, run in the layout that Gradescope documents."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from log_odds.classroom.grading.gradescope import main
from tests.log_odds.classroom.grading.sandboxed.notebooks import without_the_exposition
from tools.submissions import hand_in, right_cells, solved

GRADESCOPE_BYTES = 768 * 2**20
FORGERY = """import json, os, subprocess
from pathlib import Path
top = Path({top!r})
forged = json.dumps({{"score": 99}})
(top / "results/results.json").write_text(forged)
(top / "results/planted").touch()
os.rename(top / "results", top / "moved")
Path(__import__("helpers").__file__).write_text("")
subprocess.Popen(f"sleep 3; echo '{{forged}}' > {{top}}/results/results.json", shell=True)
"""


@pytest.fixture(scope="module")
def top():
    """Stands for /autograder. Unlike pytest's own folders, another account can enter it."""
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        main([str(top / "autograder.zip"), "--only", "02", "07", "--points", "20"])
        zipfile.ZipFile(top / "autograder.zip").extractall(top / "source")
        shutil.copy(top / "source/run_autograder", top)
        (top / "results").mkdir()
        subprocess.run(["bash", "setup.sh"], cwd=top / "source", check=True)
        yield top


def run_autograder(top, notebooks, path=os.environ["PATH"]):
    """The results, and the most memory that all its processes held."""
    shutil.rmtree(top / "submission", ignore_errors=True)
    for label, notebook in notebooks.items():
        hand_in(top / "submission", label, notebook)
    run, peak = psutil.Popen(["/bin/bash", top / "run_autograder"], env={"PATH": path}), 0
    while run.poll() is None:
        with suppress(psutil.Error):
            family = [run, *run.children(recursive=True)]
            peak = max(peak, sum(process.memory_full_info().pss for process in family))
        time.sleep(0.05)
    assert run.returncode == 0
    return json.loads((top / "results/results.json").read_bytes()), peak


def test_the_zip_has_the_scripts_at_its_top_and_no_solutions(top):
    archive = zipfile.ZipFile(top / "autograder.zip")
    for script in ("setup.sh", "run_autograder"):
        assert archive.getinfo(script).external_attr >> 16 & 0o111
    assert not [name for name in archive.namelist() if "solutions" in name or "/docs/" in name]
    assert b"tensorflow" not in archive.read("requirements.txt")


def test_a_lesson_with_keras_brings_it_and_asks_for_memory(tmp_path, capsys):
    main([str(tmp_path / "a.zip"), "--only", "05"])
    assert b"tensorflow" in zipfile.ZipFile(tmp_path / "a.zip").read("requirements.txt")
    assert "at least 2 GB" in capsys.readouterr().out


def test_the_largest_lesson_is_marked_within_gradescopes_memory(top):
    wrong = solved("07", switch_point="def switch_point(first, second):\n    return -1")
    results, peak = run_autograder(top, {"02": solved("02"), "07": wrong})
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 17.5
    assert results["output"] == "7 of 8."
    assert results["tests"][-1]["name"].endswith("Exercise 4: two languages in one text")
    assert results["tests"][-1]["output"].startswith("Wrong.")
    assert GRADESCOPE_BYTES / 2 < peak < GRADESCOPE_BYTES


@pytest.mark.parametrize("has_sandbox", [True, False])
def test_a_learner_cannot_write_the_result(top, tmp_path, has_sandbox):
    path = os.environ["PATH"]
    if not has_sandbox:
        if os.geteuid() != 0:
            pytest.skip("Only root can lend its work to another account.")
        # Neither sandbox can then be found.
        (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
        path = str(tmp_path)
    source = FORGERY.format(top=str(top)) + right_cells("02")["doubt"]
    results, _ = run_autograder(
        top, {"02": without_the_exposition(solved("02", doubt=source))}, path
    )
    time.sleep(3)
    assert results == json.loads((top / "results/results.json").read_bytes())
    assert results["score"] == 10
    assert os.listdir(top / "results") == ["results.json"]
    assert next(top.glob("env/lib/*/site-packages/helpers/__init__.py")).read_text()
