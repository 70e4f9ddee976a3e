"""Who is who by a class list, and the file that goes back to its system."""

import csv

import pytest

from log_odds.checker.show.verdict import Verdict
from log_odds.classroom.grading import command, whole_class
from log_odds.classroom.grading.gradebook import read_gradebook
from log_odds.classroom.grading.marks import Marks
from tests.log_odds.classroom.grading.downloads import THREE, TWO, found, lay_out, zipped

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Week 2 (71),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,10.00,(read only)
"Lee, Ann",101,0071,alee,Mon,4.00,,80.00
"Lee, Ann",102,0072,alee2,Tue,5.00,,100.00
"Núñez, Bo",7,0073,bn,Mon,,,
"Absent, Cy",104,0074,cy,Mon,,EX,
"Unlucky, Di",105,0075,di,Mon,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback
Participant 7,Ann Lee,a@example.org,Submitted,,20.00,-,
Participant 8,Ann Lee,b@example.org,Submitted,,20.00,"Sunday, 1 March 2026, 10:00 AM",
Participant 9,Cy Absent,c@example.org,No submission,,20.00,-,
"""
PLAIN = """\
Name,Student ID
Ann Lee,01001
Ann Lee,1002
Gus,1003
Bo Núñez,2
Di Weeks,1005
Ed Ho,101
Jo Po,jo
"""
STATUSES = {"R": "Right", "W": "Wrong", "?": "Not marked"}


def listed(tmp_path, text, assignment=None, points=None):
    (path := tmp_path / "list.csv").write_text(text, encoding="utf-8")
    return read_gradebook(path, assignment, points)


def earning(letters):
    """A copy of lesson 02, with a comment that tells the stand-in marker what to give it."""
    return TWO.replace(b"score = ...", f"# earns {letters}".encode())


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """Runs the command with no sandbox or notebook run, and gives its exit status."""

    def mark(notebook, seed, workplace):
        letters = notebook.code[notebook.their_cells[0]]["source"].partition("# earns ")[2]
        pairs = zip(notebook.lesson.exercises, letters[:4], strict=True)
        return Marks(notebook.lesson, {s.name: Verdict(STATUSES[c], "") for s, c in pairs})

    def run(gradebook, files, *flags):
        lay_out(tmp_path, {"in.zip": zipped(files), "list.csv": gradebook.encode()})
        try:
            command.main(["in.zip", "--gradebook", "list.csv", *flags])
        except SystemExit as stop:
            return stop.code
        return 0

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(whole_class, "mark", mark)
    monkeypatch.setattr(whole_class.Workplace, "try_out", lambda self: None)
    return run


def rows_of(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_canvas_gets_its_own_columns_scaled_marks_and_no_unearned_zero(grade, capsys):
    files = {
        "leeann_101_9001_a.ipynb": earning("RRRW"),
        "leeann_LATE_102_9002_a.ipynb": earning("WWWW"),
        "oldname_7_9003_a.ipynb": earning("RRRR"),
        "unluckydi_105_9004_a.ipynb": earning("RR??"),
        "absentcy_999_9005_a.ipynb": earning("RWWW"),
    }
    assert grade(CANVAS, files, "--only", "02", "--assignment", "Week 2") == 3
    assert rows_of("grades.csv") == [
        ["Student", "ID", "Section", "Week 2 (71)"],
        ["    Points Possible", "", "", "10"],
        ["Lee, Ann", "101", "Mon", "7.5"],
        ["Lee, Ann", "102", "Tue", "0"],
        ["Núñez, Bo", "7", "Mon", "10"],
        ["Absent, Cy", "104", "Mon", "EX"],
        ["Unlucky, Di", "105", "Mon", ""],
    ]
    details = {row[0]: row[1:] for row in rows_of("grades-details.csv")}
    assert details["Unlucky, Di"][:-1] == ["105", "", "1", "1", *["not marked"] * 3]
    assert details["Absent, Cy"] == ["104", *[""] * 6, "handed in nothing"]
    assert details["absentcy"][-1].startswith("matches nobody")
    said = capsys.readouterr().out
    assert "Handed in nothing, and given no grade:\n  Absent, Cy (104)\n" in said
    assert "Matched nobody in the class list:\n  absentcy: absentcy_999_9005_a.ipynb\n" in said
    assert said.index("Matched nobody") < said.index("[1/5]")


def test_moodle_gets_its_worksheet_back(grade):
    files = {
        "Ann Lee_7_assignsubmission_file/a.ipynb": earning("RWWW"),
        "Ann Lee_8_assignsubmission_file/a.ipynb": earning("RRRR"),
    }
    assert grade(MOODLE, files, "--only", "02", "03") == 0
    assert rows_of("grades.csv") == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 7", "Ann Lee", "2.5", "20.00", "-"],
        ["Participant 8", "Ann Lee", "10", "20.00", "Sunday, 1 March 2026, 10:00 AM"],
        ["Participant 9", "Cy Absent", "", "20.00", "-"],
    ]


def test_a_plain_list_keeps_its_ids_as_written(grade):
    assert grade(PLAIN, {"1001.ipynb": earning("RRRW")}, "--only", "02", "--points", "6") == 0
    heading, first, second, *_ = rows_of("grades.csv")
    assert heading[:4] == ["learner", "Name", "Student ID", "grade"]
    assert first[:4] == ["Ann Lee (01001)", "Ann Lee", "01001", "4.5"]
    assert second[3] == second[-2] == ""


def test_a_link_in_place_of_a_notebook_is_not_a_zero(grade):
    files = {"a_101_link.html": b"", "b_102_9002_a.ipynb": earning("RRRR"), "c_105_9_a.rar": b""}
    assert grade(CANVAS, files, "--only", "02", "--assignment", "quiz") == 3
    assert [row[-1] for row in rows_of("grades.csv")[2:]] == ["4.00", "5", "", "", ""]


def test_the_wrong_weeks_download_stops_the_run(grade, capsys):
    assert grade(PLAIN, {"1001.ipynb": earning("RRRR")}, "--only", "03") == 1
    assert "They handed in 02." in capsys.readouterr().err


def test_a_groups_number_is_not_a_learners_id(tmp_path):
    people = listed(tmp_path, "Name,Group number,Student ID\nAnn,1,1001\nBo,1,1002\n").people
    assert [person.ids for person in people] == [("1001",), ("1002",)]


def test_one_weeks_marks_are_not_scaled_against_the_whole_course(grade, capsys):
    assert grade(MOODLE, {"A_7_assignsubmission_file/a.ipynb": earning("RRRR")}) == 1
    assert "as in --only 02\n" in capsys.readouterr().err


def test_what_was_not_marked_is_tried_again_and_an_edited_file_is_kept(grade, capsys, tmp_path):
    files = {"1001.ipynb": earning("RRRW"), "1002.ipynb": earning("RR??")}
    assert grade(PLAIN, files, "--only", "02") == 3
    seed = capsys.readouterr().out.partition("--seed ")[2].split()[0]
    written = (tmp_path / "grades.csv").read_bytes()

    (tmp_path / "grades.csv").write_bytes(written + b"mine")
    assert grade(PLAIN, files, "--only", "02") == 1
    assert (tmp_path / "grades.csv").read_bytes() == written + b"mine"

    (tmp_path / "grades.csv").write_bytes(written)
    assert grade(PLAIN, files | {"1002.ipynb": earning("RRRR")}, "--only", "02") == 0
    said = capsys.readouterr().out
    assert f"--seed {seed}\nCarrying on: 1 notebook(s)" in said
    assert [row[-2] for row in rows_of("grades.csv")[1:3]] == ["3", "4"]
    assert not list(tmp_path.glob("*unfinished*"))


@pytest.mark.parametrize(
    ("name", "learner"),
    [
        ("hw_1_1001_ann.ipynb", "Ann Lee (01001)"),
        ("section/Ann Lee s1002/a.ipynb", "Ann Lee (1002)"),
        ("gus_01.ipynb", "Gus"),
        ("nunez bo.ipynb", "Bo Núñez"),
        ("di_weeks.ipynb", "Di Weeks"),
        ("2.ipynb", "Bo Núñez"),
        ("nunezbo_5555_9001_a.ipynb", "Bo Núñez"),
        ("HW_1_1002_attempt_2026-03-01-10-00-00_a.ipynb", "Ann Lee (1002)"),
        ("gus_9999.ipynb", "gus_9999"),
        ("gus smith.ipynb", "gus smith"),
        ("someone_02.ipynb", "someone_02"),
        ("Gus CS101.ipynb", "Gus CS101"),
        ("ed_101.ipynb", "Ed Ho"),
        ("jo k ross.ipynb", "jo k ross"),
        ("Some One_2_assignsubmission_file/a.ipynb", "Some One"),
        ("10011.ipynb", "10011"),
    ],
)
def test_a_file_is_matched_by_its_id_or_by_a_whole_name(tmp_path, name, learner):
    got = found(tmp_path / "in", {name: THREE, "1003.ipynb": TWO}, listed(tmp_path, PLAIN))
    assert [one for one, lessons in got.items() if "03" in lessons] == [learner]


@pytest.mark.parametrize(
    "names",
    [
        ["ann lee.ipynb"],
        ["1001_1002.ipynb"],
        ["gus_1001.ipynb"],
        ["gus sigmoid 1001.ipynb"],
        ["gus_501_9001_a.ipynb", "gus_502_9002_a.ipynb"],
    ],
)
def test_a_file_that_could_be_two_learners_stops_the_run(tmp_path, names):
    with pytest.raises(ValueError, match="not clear who is who"):
        found(tmp_path / "in", dict.fromkeys(names, TWO), listed(tmp_path, PLAIN))


def test_an_id_with_a_decimal_point_is_the_same_id(tmp_path):
    assert listed(tmp_path, "name,id\nAnn,1001.0\nBo,1002.0\n").people[0].ids == ("1001",)


def test_another_classs_list_stops_the_run(tmp_path):
    with pytest.raises(ValueError, match="Is it this class's list"):
        found(tmp_path / "in", {"x.ipynb": TWO}, listed(tmp_path, PLAIN))


@pytest.mark.parametrize(
    ("text", "options", "why"),
    [
        (CANVAS, {}, r"--assignment.*'Quiz \(70\)', 'Week 2 \(71\)'"),
        (CANVAS, {"assignment": "Week 3"}, "give its name and --points"),
        (CANVAS, {"assignment": "Quiz", "points": 7}, "out of 5 points"),
        (MOODLE.replace("Last modified", "Changed"), {}, "Moodle needs the column"),
        (CANVAS.replace("Section", "Group"), {}, "Canvas needs the column 'Section'"),
        ("Ann,1001\nBo,1002\n", {}, "headings name and id"),
        (PLAIN + "Di,1002\n", {}, "the id 1002 on more than one row"),
    ],
)
def test_a_list_that_will_not_do_says_why(tmp_path, text, options, why):
    with pytest.raises(ValueError, match=why):
        listed(tmp_path, text, **options)
