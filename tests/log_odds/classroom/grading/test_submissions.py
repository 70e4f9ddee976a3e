"""What is read from one learner's files."""

import json

import pytest

from log_odds.classroom.grading import command, download, submissions
from log_odds.classroom.grading.download import Zips
from log_odds.classroom.grading.learners import find_learners
from tests.log_odds.classroom.grading.downloads import THREE, TWO, found, lay_out, zipped
from tests.log_odds.classroom.launcher.folders import LESSON, contents, log_odds
from tests.notebook_text import LESSONS, PROJECTS, ROOT


def test_folders_and_zips_as_computers_make_them(tmp_path, tmp_path_factory):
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
    expected = {"b": ["03", "02"], "c": ["02", "03"], "d": ["02"], "José 1": ["02"]}
    assert found(tmp_path, files) == expected
    assert find_learners(tmp_path, Zips(tmp_path_factory.mktemp("zips")))[1] == ["register.txt"]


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
    assert len(got["a"]) == len(set(got["a"])) == len(LESSONS + PROJECTS)
    assert "is the course's own solutions" in got["b"][0]


@pytest.mark.parametrize(
    "title",
    [
        "# Solution to homework 1",
        "# Solutions to lesson 02",
        "# Solutions to lesson 02\n\nThese go with [02]",
    ],
)
def test_a_learner_may_call_their_work_a_solution(tmp_path, title):
    notebook = json.loads(TWO)
    notebook["cells"].insert(0, {"cell_type": "markdown", "source": title})
    theirs = json.dumps(notebook).encode()
    files = {"a/solutions/x.ipynb": theirs, "solutions/x.ipynb": theirs}
    assert found(tmp_path, files) == {"a": ["02"], "solutions": ["02"]}


def test_each_attempt_has_its_own_modules(tmp_path):
    files = {
        f"5001-77 - Ann - Oct {day}, 2026 901 AM - {name}": content
        for day in (9, 10)
        for name, content in {"a.ipynb": TWO, "mine.py": b"%d" % day}.items()
    }
    (ann,), _ = find_learners(lay_out(tmp_path, files), Zips(tmp_path))
    assert [n.companions["mine.py"].read_bytes() for n in ann.submission.notebooks] == [b"10", b"9"]


def test_a_notebook_comes_with_the_learners_other_files(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "COMPANION_MEGABYTES", 1)
    inside = {"w/a.ipynb": TWO, "w/mine.py": b"", "data/x.csv": b"", "w/big.bin": bytes(2 * 10**6)}
    lay_out(tmp_path, {"in/ann.zip": zipped(inside | {"w/other.ipynb": THREE})})
    (ann,), _ = find_learners(tmp_path / "in", Zips(tmp_path))
    assert list(ann.submission.notebooks[0].companions) == ["mine.py", "../data/x.csv"]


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
        ("a.zip", zipped({"a.ipynb": b" " * 3_000_000}), "over 2 MB"),
        ("a.ipynb", b" " * 3_000_000, "over 2 MB"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": b""})}), "a zip in a zip in a zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_spoils_no_other(tmp_path, monkeypatch, name, content, why):
    monkeypatch.setattr(submissions, "MOST_MEGABYTES", 2)
    monkeypatch.setattr(download, "LEARNER_MEGABYTES", 2)
    files = {f"one/{name}": content, "one/z.ipynb": TWO, "two/z.ipynb": TWO}
    label, note = found(tmp_path, files)["one"]
    assert label == "02"
    assert why in note


def test_a_zip_writes_nothing_and_a_link_is_not_followed(tmp_path):
    folder = tmp_path / "in"
    names = ["../out.ipynb", str(tmp_path / "absolute.ipynb")]
    (folder / "b").mkdir(parents=True)
    assert found(folder, {"a.zip": zipped(dict.fromkeys(names, TWO))})["a"] == ["02", "02"]
    assert list(contents(tmp_path)) == ["in/a.zip"]
    (folder / "b/mine.zip").symlink_to(folder / "a.zip")
    assert found(folder, {})["b"] == ["no lesson or project was found in an empty folder"]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("in --output taken.csv", "exists, and was left as it is"),
        ("in --output old.csv", "old-feedback exists"),
        ("in --output in/grades.csv", "among the submissions"),
        ("in --output grades.txt", "must end in"),
        ("in --points 10", "go with --gradebook"),
        ("in --only 4", "invalid choice"),
        ("in --jobs 0", "invalid positive value"),
        ("taken.csv", "neither a folder nor a zip"),
        ("old-feedback", "holds no learner's"),
        ("in/a", "is one copy of the course"),
    ],
)
def test_the_command_refuses_before_it_starts(tmp_path, monkeypatch, capsys, words, why):
    monkeypatch.chdir(tmp_path)
    log_odds("in/a")
    (tmp_path / "taken.csv").write_text("mine")
    (tmp_path / "old-feedback").mkdir()
    before = contents(tmp_path)
    with pytest.raises(SystemExit):
        command.main(words.split())
    assert why in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    with pytest.raises(SystemExit):
        command.main(["in"])
    assert "needs the teach extra" in capsys.readouterr().err
