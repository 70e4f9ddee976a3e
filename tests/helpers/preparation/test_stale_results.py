"""forget_if_changed, in a real IPython shell."""

import os
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell

SETTINGS = "from helpers.preparation import *\ntarget = 'a'\npath = {!r}\nforget_if_changed(path)"


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "data.csv").touch()
    return path


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # The shell replaces it.
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


def run(shell, *cells):
    for cell in cells:
        shell.run_cell(cell, store_history=True)
    return shell.user_ns


@pytest.mark.parametrize(
    ("change", "is_gone"),
    [
        ("nothing", False),
        ("comment", False),
        ("setting", True),
        ("new setting", True),
        ("setting elsewhere", True),
        ("file", True),
        ("no file", True),
    ],
)
def test_only_results_go_and_only_after_a_change(shell, path, capsys, change, is_gone):
    settings = SETTINGS.format(str(path))
    run(shell, settings, "model = 'old'", "mine = 1")
    if change == "file":
        os.utime(path, (0, 0))
    if change == "no file":
        path.unlink()
    cell = {
        "comment": f"# Mine\n{settings}",
        "setting": settings.replace("'a'", "'b'"),
        "new setting": f"added = 2\n{settings}",
        "setting elsewhere": "target = 'b'",
    }
    names = run(shell, cell.get(change, settings))
    assert {"target", "mine"} <= set(names)
    assert ("added" in names) == (change == "new setting")
    assert ("model" not in names) == ("results are gone" in capsys.readouterr().out) == is_gone
    assert run(shell, "model = 'new'", "1 + 1")["model"] == "new"


def test_a_changed_file_is_seen_before_the_next_cell_can_use_a_result(shell, path):
    run(shell, SETTINGS.format(str(path)), "model = 'old'")
    os.utime(path, (0, 0))
    assert "written" not in run(shell, "written = model")


def test_a_variable_that_was_there_first_is_the_learners_until_it_is_replaced(shell, path):
    run(shell, "model, table = ['mine'], ['mine']", SETTINGS.format(str(path)), "table = 'read'")
    names = run(shell, "target = 'b'")
    assert names["model"] == ["mine"]
    assert "table" not in names


def test_a_failed_cell_loses_the_results_that_it_sets_and_no_others(shell, path):
    run(shell, SETTINGS.format(str(path)), "model = y = test = answers = mine = 'old'")
    failing = "new = mine = 'half'\n[y for y in []]\ndef f():\n    test = 1\nanswers = 1 / 0"
    names = run(shell, failing, "model = )")
    assert {"new", "answers"}.isdisjoint(names)
    assert {"model", "y", "test", "mine"} <= set(names)


def test_named_settings_and_results_replace_the_defaults(shell, path):
    call = f"from helpers.preparation import *\nforget_if_changed({str(path)!r}, 'a b', 'fit')"
    run(shell, "a = b = c = []", call, "fit = model = 1")
    assert "fit" in run(shell, "c = 2")
    names = run(shell, "b.append(1)")
    assert "fit" not in names and "model" in names


def test_a_notebook_of_texts_leaves_the_names_of_a_tables_results(shell, path):
    settings = f"text_column = 'x'\n{SETTINGS.format(str(path))}"
    names = run(shell, settings, "own_model = table = 1", "target = 'b'")
    assert "own_model" not in names and "table" in names


def test_after_a_reset_nothing_is_watched(shell, path):
    run(shell, SETTINGS.format(str(path)), "%reset -f", "model = 1")
    assert "model" in run(shell, "target = 'b'")
