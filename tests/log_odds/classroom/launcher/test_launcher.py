import pytest
from jupyterlab.labapp import LabApp

from log_odds.classroom.course.files import FIRST_LESSON
from log_odds.classroom.launcher.command import main
from tests.log_odds.classroom.launcher.folders import contents, folder_with_no_record, log_odds
from tests.notebook_text import LESSONS, PROJECTS, ROOT


@pytest.fixture
def launched(monkeypatch, tmp_path):
    flags = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(LabApp, "launch_instance", lambda argv: flags.extend(argv))
    return flags


def test_the_copy_has_the_lessons_projects_solutions_and_data(tmp_path, launched):
    main(["--no-launch"])
    wanted = [*LESSONS, *PROJECTS, ROOT / "data/penguins.csv", ROOT / "docs/troubleshooting.md"]
    for path in [*wanted, *ROOT.glob("notebooks/solutions/*.ipynb")]:
        assert (tmp_path / "log-odds" / path.relative_to(ROOT)).read_bytes() == path.read_bytes()
    assert launched == []


def test_a_file_in_the_way_is_named(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit):
        log_odds(tmp_path / "taken")
    assert "cannot copy the course to" in capsys.readouterr().err
    assert (tmp_path / "taken").read_text() == "mine"


@pytest.mark.parametrize("inside", ["", "notebooks/projects"])
def test_inside_a_course_it_opens_that_course(tmp_path, launched, monkeypatch, inside):
    main([])
    before, course = contents(tmp_path), tmp_path / "log-odds"
    monkeypatch.chdir(course / inside)
    launched.clear()
    main([])
    assert f"--ServerApp.root_dir={course}" in launched
    assert contents(tmp_path) == before


def test_in_a_clone_the_bare_command_opens_the_clone_and_a_copy_there_opens_by_name(
    tmp_path, launched
):
    (tmp_path / "helpers").mkdir()
    (tmp_path / "helpers/course.mplstyle").touch()
    folder_with_no_record(folder_with_no_record(tmp_path) / "log-odds")
    main([])
    assert f"--ServerApp.root_dir={tmp_path}" in launched
    main(["log-odds"])
    assert f"--ServerApp.root_dir={tmp_path / 'log-odds'}" in launched


@pytest.mark.parametrize(
    ("words", "folder", "passed"),
    [
        ("--port 8904", "log-odds", ["--port=8904"]),
        ("--no-browser handout --port=1", "handout", ["--no-browser", "--port=1"]),
        ("--ip 127.0.0.1 my.course -y", "my.course", ["--ip=127.0.0.1", "-y"]),
        ("--LabApp.default_url /lab", "log-odds", ["--LabApp.default_url=/lab"]),
    ],
)
def test_jupyterlabs_options_are_passed_on(tmp_path, launched, words, folder, passed):
    main(words.split())
    assert launched[-len(passed) :] == passed
    assert sum("default_url" in flag for flag in launched) == 1
    assert [path.name for path in tmp_path.iterdir()] == [folder]
    assert (tmp_path / folder / FIRST_LESSON).exists()


def test_a_misspelt_flag_copies_nothing(tmp_path, launched, capsys):
    with pytest.raises(SystemExit):
        main(["handout", "--nosolutions"])
    assert "--nosolutions" in capsys.readouterr().err
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("inside", "named"),
    [
        ("", "my-course"),
        ("notebooks", "."),
        ("notebooks", "my-course"),
        ("notebooks/projects", ".."),
        ("", "another"),
        ("..", "my-course/data"),
    ],
)
def test_a_folder_named_within_a_course_opens_it(tmp_path, launched, monkeypatch, inside, named):
    log_odds(course := tmp_path / "my-course", "--no-solutions")
    before = contents(tmp_path)
    monkeypatch.chdir(course / inside)
    main([named])
    assert f"--ServerApp.root_dir={course}" in launched
    assert contents(tmp_path) == before


def test_it_says_why_it_did_not_use_the_folder_named(tmp_path, capsys):
    log_odds(tmp_path)
    log_odds(tmp_path / "another")
    assert f"inside the course {tmp_path}" in capsys.readouterr().out


def test_a_handout_made_within_a_course_leaves_that_course_its_solutions(tmp_path):
    log_odds(tmp_path)
    before = contents(tmp_path)
    log_odds(tmp_path / "handout", "--no-solutions")
    assert (tmp_path / "handout" / FIRST_LESSON).is_file()
    assert contents(tmp_path).items() >= before.items()


def test_a_clone_opens_from_its_own_folders_and_copies_to_any_other(tmp_path, launched):
    for name in ["helpers/course.mplstyle", FIRST_LESSON]:
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    before = contents(tmp_path)
    main(["notebooks"])
    assert f"--ServerApp.root_dir={tmp_path}" in launched
    assert contents(tmp_path) == before
    log_odds(tmp_path / "my-course")
    assert (tmp_path / "my-course" / FIRST_LESSON).is_file()


def test_progress_finds_the_course_but_never_passes_it_off_as_another_folder(tmp_path, capsys):
    log_odds(tmp_path)
    log_odds(tmp_path / tmp_path.name, "--progress")
    assert "\nNext: " in capsys.readouterr().out
    with pytest.raises(SystemExit):
        log_odds(tmp_path / "submissions/mistyped", "--progress")
