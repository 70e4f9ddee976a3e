"""Who is who, with no class list."""

import pytest

from tests.log_odds.classroom.grading.downloads import THREE, TWO, found, found_in, lay_out, zipped

WHEN = "attempt_2026-03-01-10-00-00"
GRADESCOPE = b"""---
submission_11:
  :submitters:
  - :name: Learner A
    :sid: '0071'
    :email: a@example.org
  :created_at: 2026-03-01 10:00:00.000000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess {}
submission_12:
  :submitters:
  - :name: Learner B
    :sid:
    :email: b@example.org
  - :name: Learner C
    :sid: '0073'
"""
DOWNLOADS = {
    "Canvas": (
        {
            "one_101_9001_02_score_to_probability.ipynb": TWO,
            "one_101_9002_03_likelihood_to_loss-1.ipynb": THREE,
            "two_LATE_102_9003_work.zip": zipped({"a.ipynb": TWO}),
            "two_103_9004_x.ipynb": TWO,
            "five_105_link.html": b"",
        },
        {
            "one": ["02", "03"],
            "two (102)": ["02"],
            "two (103)": ["02"],
            "five": ["no lesson or project was found in five_105_link.html"],
        },
    ),
    "Canvas, anonymous": (
        {
            "anon_a1B2c_9001_a.ipynb": TWO,
            "LATE_anon_a1B2c_9002_b.ipynb": THREE,
            "anon_a1b2c_9003_a.ipynb": TWO,
        },
        {"anon_a1B2c": ["03", "02"], "anon_a1b2c": ["02"]},
    ),
    "Moodle": (
        {
            "Learner A_7_assignsubmission_file_02_score_to_probability.ipynb": TWO,
            "Learner B_8_assignsubmission_file_/a.ipynb": THREE,
            "Learner B_8_assignsubmission_onlinetext/onlinetext.html": b"",
        },
        {"Learner A": ["02"], "Learner B": ["03"]},
    ),
    "Blackboard": (
        {
            f"HW_1_20261234_{WHEN}_a.ipynb": TWO,
            f"HW_1_20261234_{WHEN}.txt": b"",
            f"HW_1_20261234_{WHEN[:-1]}9_b.ipynb": THREE,
            f"HW_1_20261235_{WHEN}_a.ipynb": TWO,
        },
        {"20261234": ["02", "03"], "20261235": ["02"]},
    ),
    "Blackboard, with underscores in usernames": (
        {f"HW_a_lee_{WHEN}_a.ipynb": TWO, f"HW_b_lee_{WHEN}_a.ipynb": TWO},
        {"a_lee": ["02"], "b_lee": ["02"]},
    ),
    "Brightspace": (
        {
            "5001-777 - Learner A-Z - Mar 1, 2026 1000 AM/a.ipynb": TWO,
            "5001-777 - Learner A-Z - Mar 2, 2026 915 PM/b.ipynb": THREE,
            "5002-777 - Learner B - 1 March 2026 10_05 AM - my - work.ipynb": TWO,
            "index.html": b"",
        },
        {"Learner A-Z": ["02", "03"], "Learner B": ["02"]},
    ),
    "Gradescope": (
        {
            "submission_metadata.yml": GRADESCOPE,
            "submission_11/a.ipynb": TWO,
            "submission_12/a.ipynb": THREE,
        },
        {"Learner A": ["02"], "Learner B": ["03"], "Learner C": ["03"]},
    ),
    "names like Canvas's": (
        {"hw_1_1001_ann.ipynb": TWO, "hw_1_1002_bo.ipynb": TWO},
        {"hw_1_1001_ann": ["02"], "hw_1_1002_bo": ["02"]},
    ),
    "names more like Canvas's": (
        {"cs_101_1001_ann.ipynb": TWO, "cs_101_1002_bo.ipynb": TWO},
        {"cs_101_1001_ann": ["02"], "cs_101_1002_bo": ["02"]},
    ),
    "a folder each": (
        {"learner 1/a.ipynb": TWO, "learner 2/a.ipynb": THREE, "learner 2/draft.ipynb": THREE},
        {"learner 1": ["02"], "learner 2": ["03", "03"]},
    ),
    "a notebook each": ({"s1.ipynb": TWO, "s2.ipynb": TWO}, {"s1": ["02"], "s2": ["02"]}),
}


@pytest.mark.parametrize("packing", ["plain", "wrapped", "wrapped twice", "zip", "zip in a folder"])
@pytest.mark.parametrize("kind", DOWNLOADS)
def test_each_learner_gets_one_row_however_the_download_is_packed(tmp_path, kind, packing):
    files, expected = DOWNLOADS[kind]
    around = {"plain": "", "wrapped twice": "Stats/Stats/"}.get(packing, "Stats export/")
    files = {around + name: content for name, content in files.items()}
    if "zip" in packing:
        files = {"download.zip": zipped(files)}
    lay_out(tmp_path, files)
    assert found_in(tmp_path / "download.zip" if packing == "zip" else tmp_path) == expected


@pytest.mark.parametrize(
    "inside",
    [
        {"02_score_to_probability.ipynb": TWO, "02_score_to_probability-Copy1.ipynb": TWO},
        {"draft.ipynb": TWO, "final.ipynb": TWO},
        {"hw1.ipynb": TWO, "hw2.ipynb": THREE},
        {"log-odds/notebooks/02_score_to_probability.ipynb": TWO, "mine.ipynb": THREE},
    ],
)
def test_a_class_of_one_is_not_split(tmp_path, inside):
    got = found(tmp_path, {f"ann/{name}": content for name, content in inside.items()})
    assert list(got) == ["ann"]


@pytest.mark.parametrize(
    "files",
    [
        {"gus_01.ipynb": TWO, "gus_02.ipynb": THREE},
        {"gus_01.ipynb": TWO, "gus_02.ipynb": TWO},
        {"gus1.ipynb": TWO, "gus2.ipynb": THREE},
        {"gus_hw1/a.ipynb": TWO, "gus_hw2/a.ipynb": THREE},
        {"gus_sigmoid.ipynb": TWO, "gus_loss.ipynb": THREE},
        {"gus.ipynb": TWO, "gus (1).ipynb": TWO},
        {"gus.ipynb": TWO, "gus_fixed.zip": zipped({"a.ipynb": TWO})},
        {"gus a/a.ipynb": TWO, "Gus_A/a.ipynb": TWO},
        {"gus_101_9001_a.ipynb": TWO, "bo_102_9002_a.ipynb": TWO, "gus.ipynb": TWO},
        {"cs_101_1001_ann.ipynb": TWO, "cs_101_1002_bo.ipynb": THREE},
        {"02_score_to_probability.ipynb": TWO, "Untitled.ipynb": THREE},
        {"hw1/ann.ipynb": TWO, "hw1/bo.ipynb": TWO, "hw2/ann.ipynb": THREE},
        {"all/hw1/ann/a.ipynb": TWO, "all/hw1/bo/a.ipynb": TWO, "all/hw2/ann/a.ipynb": THREE},
        {"ann/a.ipynb": TWO} | {f"late/{name}.ipynb": TWO for name in ("bo", "cy", "di", "ed")},
        {"ann/a.ipynb": TWO, "late/bo/a.ipynb": TWO, "late/cy/a.ipynb": TWO},
        {f"hw{n}/Ann_{n}_assignsubmission_file/a.ipynb": TWO for n in (1, 2)}
        | {f"hw{n}/Bo_{n}0_assignsubmission_file/a.ipynb": TWO for n in (1, 2)},
        {"group/ann.ipynb": TWO, "group/bo.ipynb": THREE},
        {f"{day}/{name}.ipynb": TWO for day in ("monday", "friday") for name in (day[0], day[1])},
    ],
    ids=lambda files: " ".join(files),
)
def test_where_it_would_take_a_guess_it_asks_for_a_class_list(tmp_path, files):
    with pytest.raises(ValueError, match=r"(?s)not clear who is who.*--gradebook"):
        found(tmp_path, files)


@pytest.mark.parametrize("title", ["Week ", "HW_"])
def test_two_of_blackboards_assignments_are_not_mixed(tmp_path, title):
    with pytest.raises(ValueError, match="several assignments"):
        found(tmp_path, {f"{title}{n}_alee_{WHEN}_a.ipynb": TWO for n in (1, 2)})


def test_a_damaged_gradescope_list_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"submission_metadata\.yml is damaged"):
        found(tmp_path, {"submission_metadata.yml": b"a: [", "submission_1/a.ipynb": TWO})
