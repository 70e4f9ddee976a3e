import io
import json
import zipfile

import pytest

from helpers.classroom import _grade, _submissions
from helpers.classroom._submissions import read_submissions
from tests.classroom.folders import LESSON, contents, log_odds
from tests.notebook_text import ROOT

TWO, THREE = (ROOT / LESSON).read_bytes(), next(ROOT.glob("notebooks/03*")).read_bytes()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def found(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return {
        one.learner: [notebook.lesson.label for notebook in one.notebooks] + one.notes
        for one in read_submissions(folder)[0]
    }


def test_folders_and_zips_as_computers_make_them(tmp_path):
    litter = {"__MACOSX/._a.ipynb": b"\0", ".ipynb_checkpoints/a.ipynb": THREE, "a.pdf": b"%"}
    files = {
        "Jose\u0301 1/work/a.ipynb": TWO,
        "b.zip": zipped({"work\\a.IPYNB": TWO, "inner.zip": zipped({"c.ipynb": THREE})} | litter),
        "c.ipynb": b"\xef\xbb\xbf" + TWO.replace(b"\n", b"\r\n"),
        "c_03_likelihood_to_loss.ipynb": THREE,
        "d/a.ipynb.json": TWO.decode().encode("utf-16"),
        ".DS_Store": b"\0",
        "register.txt": b"",
    }
    expected = {"b": ["02", "03"], "c": ["02", "03"], "d": ["02"], "José 1": ["02"]}
    assert found(tmp_path, files) == expected
    assert read_submissions(tmp_path)[1] == ["register.txt"]


def test_canvas_and_moodle_downloads(tmp_path):
    files = {
        "one_101_9001_02_score_to_probability.ipynb": TWO,
        "one_101_9002_03_likelihood_to_loss-1.ipynb": THREE,
        "two_LATE_102_9003_work.zip": zipped({"a.ipynb": TWO}),
        "five_105_link.html": b"",
        "two_103_9004_essay.pdf": b"%",
        "Learner Three_7_assignsubmission_file_02_score_to_probability.ipynb": TWO,
        "Learner Four_8_assignsubmission_file_/a.ipynb": THREE,
        "Learner Four_8_assignsubmission_onlinetext_/onlinetext.html": b"",
    }
    assert found(tmp_path, files) == {
        "Learner Four": ["03"],
        "Learner Three": ["02"],
        "one": ["02", "03"],
        "two (102)": ["02"],
        "two (103)": ["no lesson or project was found in two_103_9004_essay.pdf"],
        "five": ["no lesson or project was found in five_105_link.html"],
    }


@pytest.mark.parametrize(
    "source",
    [
        "check('doubt', f)\ncheck(name='auc', answer=g)",
        "tasks = ['doubt', 'auc']",
        "def doubt(z): 0\ndef auc(): 0",
    ],
)
def test_a_notebook_of_the_learners_own_may_answer_for_several_lessons(tmp_path, source):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": source}]}).encode()
    assert found(tmp_path, {"a/scratch.ipynb": notebook}) == {"a": ["02", "09"]}


def test_the_solutions_in_a_whole_course_are_not_the_learners(tmp_path):
    log_odds(tmp_path / "a")
    solutions = (ROOT / LESSON.replace("/", "/solutions/")).read_bytes()
    got = found(tmp_path, {f"b/{LESSON}": solutions})
    assert len(got["a"]) == len(set(got["a"])) == 17
    assert "is the course's own solutions" in got["b"][0]


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.ipynb", b"", "it is empty"),
        ("a.ipynb", TWO[:5_000], "it is damaged"),
        ("a.ipynb", b"<html>", "not a notebook"),
        ("a.ipynb", b'{"cells": [1]}', "not a notebook"),
        ("a.ipynb", b"[" * 100_000, "not a notebook"),
        ("a.ipynb", b'{"cells": []}', "none of the lessons"),
        ("a.ipynb", json.dumps({"cells": [{"source": ""}] * 2_001}).encode(), "over 2,000 cells"),
        ("a.zip", zipped({"a.ipynb": TWO})[:-30], "not a zip file"),
        ("a.zip", zipped({"a.ipynb": b" " * 3_000_000}), "past 2 MB"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": b""})}), "a zip in a zip in a zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_spoils_no_other(tmp_path, monkeypatch, name, content, why):
    monkeypatch.setattr(_submissions, "MOST_MEGABYTES", 2)
    label, note = found(tmp_path, {f"one/{name}": content, "one/z.ipynb": TWO})["one"]
    assert label == "02"
    assert why in note


def test_a_zip_writes_nothing_and_a_link_is_not_followed(tmp_path):
    folder = tmp_path / "in"
    names = ["../out.ipynb", str(tmp_path / "absolute.ipynb")]
    assert found(folder, {"a.zip": zipped(dict.fromkeys(names, TWO))}) == {"a": ["02", "02"]}
    assert list(contents(tmp_path)) == ["in/a.zip"]
    (folder / "b").mkdir()
    (folder / "b/mine.zip").symlink_to(folder / "a.zip")
    assert found(folder, {})["b"] == ["no lesson or project was found in mine.zip"]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("in --output taken.csv", "exists, and was left as it is"),
        ("in --output old.csv", "old-feedback exists"),
        ("in --output in/grades.csv", "among the submissions"),
        ("in --output grades.txt", "must end in"),
        ("in --only 4", "invalid choice"),
        ("in --jobs 0", "invalid positive value"),
        ("taken.csv", "is not a folder"),
        ("old-feedback", "holds no learner's"),
        ("in/a", "is one copy of the course"),
    ],
)
def test_the_command_refuses_before_it_starts(tmp_path, monkeypatch, capsys, words, why):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_grade, "find_spec", lambda name: True)
    log_odds("in/a")
    (tmp_path / "taken.csv").write_text("mine")
    (tmp_path / "old-feedback").mkdir()
    before = contents(tmp_path)
    with pytest.raises(SystemExit):
        _grade.main(words.split())
    assert why in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_without_nbgrader_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(_grade, "find_spec", lambda name: None)
    with pytest.raises(SystemExit):
        _grade.main(["in"])
    assert "needs the teach extra" in capsys.readouterr().err
