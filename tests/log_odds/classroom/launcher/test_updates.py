import os
from pathlib import Path

import pytest

from log_odds.classroom.course.files import FIRST_LESSON, course_files
from log_odds.classroom.course.handout import handout_files
from log_odds.classroom.course.hashes import releases
from log_odds.classroom.launcher.folder import MANIFEST, update_folder
from log_odds.classroom.writing import write_whole
from tests.log_odds.classroom.launcher.folders import (
    LESSON,
    RELEASE,
    WITHOUT_RECORD,
    contents,
    edit,
    folder_with_no_record,
    log_odds,
    released_files,
    run_and_save,
)
from tools.record_release import record

TODAY = course_files()
OLD, NEW = LESSON.replace(".ipynb", ".old.ipynb"), LESSON.replace(".ipynb", ".new.ipynb")


def without_manifest(folder):
    return {name: content for name, content in contents(folder).items() if name != MANIFEST}


def correct_the_lesson(monkeypatch):
    for source in (course_files, handout_files):
        files = source()
        files[LESSON] = files[LESSON].replace(b"sigmoid", b"S-curve")
        monkeypatch.setattr(f"{update_folder.__module__}.{source.__name__}", files.copy)


@pytest.mark.parametrize(("place", "commit"), list(enumerate([WITHOUT_RECORD, RELEASE])))
def test_the_hashes_of_a_release_are_those_of_what_git_holds(place, commit):
    assert releases()[place] == record(released_files(commit))


def test_an_untouched_folder_with_no_record_becomes_todays_course(tmp_path):
    assert (folder_with_no_record(tmp_path) / LESSON).read_bytes() != TODAY[LESSON]
    log_odds(tmp_path)
    assert without_manifest(tmp_path) == TODAY


def test_windows_line_ends_are_no_edit(tmp_path):
    for name, content in contents(folder_with_no_record(tmp_path)).items():
        (tmp_path / name).write_bytes(content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    log_odds(tmp_path)
    assert set(without_manifest(tmp_path)) == set(TODAY)
    assert (tmp_path / LESSON).read_bytes() == TODAY[LESSON]


def test_a_lesson_that_was_only_run_is_updated_and_its_outputs_kept(tmp_path, capsys):
    theirs = run_and_save(folder_with_no_record(tmp_path) / LESSON)
    (tmp_path / OLD).write_text("taken")
    log_odds(tmp_path)
    kept = OLD.replace(".old.", ".old2.")
    assert without_manifest(tmp_path) == TODAY | {OLD: b"taken", kept: theirs}
    assert kept in capsys.readouterr().out


def test_an_edited_lesson_is_left_and_its_newer_version_offered(tmp_path, capsys):
    theirs = edit(folder_with_no_record(tmp_path) / LESSON)
    for _ in range(2):
        log_odds(tmp_path)
        assert f"newer version:\n  {LESSON}\nTo get it" in capsys.readouterr().out
    log_odds(tmp_path, "--newer")
    assert without_manifest(tmp_path) == TODAY | {LESSON: theirs, NEW: TODAY[LESSON]}
    capsys.readouterr()
    log_odds(tmp_path)
    assert "newer" not in capsys.readouterr().out.replace(str(tmp_path), "")


@pytest.mark.parametrize("change", [edit, run_and_save])
def test_work_on_a_current_lesson_is_neither_touched_nor_mentioned(tmp_path, capsys, change):
    log_odds(folder := tmp_path / "my cours é")
    theirs = change(folder / LESSON)
    (folder / "data/spam.csv").unlink()
    capsys.readouterr()
    log_odds(folder)
    assert without_manifest(folder) == TODAY | {LESSON: theirs}
    assert capsys.readouterr().out == f"Added 1 file(s) to {folder}, and updated 0.\n"


@pytest.mark.parametrize("flags", [[], ["--no-solutions"]])
def test_a_later_correction_reaches_todays_folders(tmp_path, monkeypatch, flags):
    log_odds(tmp_path, *flags)
    correct_the_lesson(monkeypatch)
    log_odds(tmp_path)
    assert b"S-curve(" in (tmp_path / LESSON).read_bytes()
    assert not (tmp_path / OLD).exists()


def test_an_empty_file_is_mended_but_a_damaged_one_and_a_link_are_left(tmp_path):
    folder_with_no_record(tmp_path)
    (tmp_path / FIRST_LESSON).write_bytes(b"")
    (tmp_path / "docs/helpers.md").write_text("my notes")
    (tmp_path / "notebooks/01_which_side.ipynb").write_text("{")
    (tmp_path / LESSON).rename(tmp_path / "elsewhere")
    (tmp_path / LESSON).symlink_to(tmp_path / "elsewhere")
    before = contents(tmp_path)
    log_odds(tmp_path)
    assert (tmp_path / FIRST_LESSON).read_bytes() == TODAY[FIRST_LESSON]
    for name in ["docs/helpers.md", "notebooks/01_which_side.ipynb", LESSON]:
        assert (tmp_path / name).read_bytes() == before[name]


@pytest.mark.parametrize("step", [(os, "fsync"), (Path, "replace")])
def test_a_failed_write_changes_no_file(tmp_path, monkeypatch, step):
    def fail(*arguments):
        # Seen at this moment, since a hang-up would leave no chance to tidy.
        assert {name: (tmp_path / name).read_bytes() for name in before} == before
        raise OSError("disk trouble")

    before = contents(folder_with_no_record(tmp_path))
    monkeypatch.setattr(*step, fail)
    with pytest.raises(SystemExit):
        log_odds(tmp_path)
    assert contents(tmp_path) == before


def test_a_damaged_manifest_is_named(tmp_path, capsys):
    (tmp_path / MANIFEST).write_text("[]")
    with pytest.raises(SystemExit):
        log_odds(tmp_path)
    assert f"{MANIFEST} is damaged" in capsys.readouterr().err


def test_a_clone_is_left_to_git(tmp_path):
    (tmp_path / "helpers").mkdir()
    (tmp_path / "helpers/course.mplstyle").touch()
    before = contents(folder_with_no_record(tmp_path))
    log_odds(tmp_path)
    with pytest.raises(SystemExit):
        log_odds(tmp_path, "--no-solutions")
    assert contents(tmp_path) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("mode", [0o600, 0o664], ids=oct)
@pytest.mark.parametrize(("change", "beside"), [(run_and_save, OLD), (edit, NEW)])
def test_a_notebook_and_the_copy_beside_it_keep_its_mode(tmp_path, change, beside, mode):
    change(folder_with_no_record(tmp_path) / LESSON)
    (tmp_path / LESSON).chmod(mode)
    log_odds(tmp_path, "--newer")
    assert {(tmp_path / name).stat().st_mode & 0o777 for name in [LESSON, beside]} == {mode}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_a_private_file_stays_private_while_it_is_written_and_keeps_its_owner(
    tmp_path, monkeypatch
):
    path, drafts = tmp_path / "private", []
    path.touch(mode=0o600)
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    before = path.stat()
    monkeypatch.setattr(os, "fsync", lambda descriptor: drafts.append(os.fstat(descriptor)))
    write_whole(path, b"new")
    assert [draft.st_mode for draft in drafts] == [before.st_mode]
    assert (path.stat().st_uid, path.stat().st_gid) == (before.st_uid, before.st_gid)
