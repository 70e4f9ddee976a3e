from pathlib import Path

import pytest

from helpers._launcher import FIRST_LESSON, course_files, main
from tests.notebook_text import LESSONS, PROJECTS, ROOT


def test_the_copy_has_the_lessons_projects_solutions_and_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["--no-launch"])
    wanted = [*LESSONS, *PROJECTS, ROOT / "data/penguins.csv", ROOT / "docs/troubleshooting.md"]
    for path in [*wanted, *ROOT.glob("notebooks/solutions/*.ipynb")]:
        assert (tmp_path / "log-odds" / path.relative_to(ROOT)).read_bytes() == path.read_bytes()


def test_a_second_run_adds_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "my cours é"
    main([str(folder), "--no-launch"])
    (folder / FIRST_LESSON).write_text("my work")
    (folder / "data/spam.csv").unlink()
    main([str(folder), "--no-launch"])
    assert (folder / FIRST_LESSON).read_text() == "my work"
    assert (folder / "data/spam.csv").exists()
    assert "Added 1 file" in capsys.readouterr().out


def test_a_failed_copy_leaves_no_half_file(tmp_path, monkeypatch):
    def fail(path):
        raise OSError("disk trouble")

    monkeypatch.setattr(Path, "read_bytes", fail)
    with pytest.raises(SystemExit):
        main([str(tmp_path), "--no-launch"])
    assert not any((tmp_path / name).exists() for name in course_files())


def test_a_file_in_the_way_is_named(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit):
        main([str(tmp_path / "taken"), "--no-launch"])
    assert "cannot copy the course to" in capsys.readouterr().err
    assert (tmp_path / "taken").read_text() == "mine"
