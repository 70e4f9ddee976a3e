import numpy as np
import openpyxl
import pandas as pd
import pytest

from helpers.tables import binary_labels, class_labels, write_table

TABLE = pd.DataFrame(
    {
        "Churned": ["Yes", " yes", "NO", "no ", None] * 3,
        "flag": [1.0, 1.0, 0.0, 0.0, np.nan] * 3,
        "plan": ["a", "b", "c", "c", None] * 3,
        "same": "x",
        "rare": [1] + [0] * 14,
    }
)
RISKY = pd.DataFrame({"=name": ["=1+1", "@x", "-2+3", "007", "#N/A"], "p": [-0.5, 1, 2, 3, 4]})


@pytest.mark.parametrize(
    ("target", "positive"), [("Churned", "YES"), ("flag", 1), ("flag", "1"), ("plan", ["a", "B"])]
)
def test_labels_ignore_case_spaces_and_number_format(target, positive):
    np.testing.assert_array_equal(binary_labels(TABLE, target, positive), [1, 1, 0, 0, np.nan] * 3)


@pytest.mark.parametrize(
    ("target", "positive", "said"),
    [
        ("churn", "yes", "Did you mean 'Churned'"),
        ("zzz", "yes", "The columns are"),
        ("same", "x", "only.*Choose another"),
        ("plan", "a", "3 values.*give a list"),
        ("Churned", "y", "never holds 'y'.*'yes'"),
        ("rare", 1, "1 row.*collect more"),
    ],
)
def test_an_unusable_target_gets_a_next_step(target, positive, said):
    with pytest.raises(ValueError, match=said):
        binary_labels(TABLE, target, positive)


def test_text_stays_text_in_a_workbook(tmp_path):
    write_table(RISKY, tmp_path / "out.xlsx")
    names, numbers = openpyxl.load_workbook(tmp_path / "out.xlsx").active.columns
    assert [(cell.value, cell.data_type) for cell in names] == [
        (text, "s") for text in ["=name", *RISKY["=name"]]
    ]
    assert numbers[1].value == -0.5


def test_no_formula_reaches_a_csv(tmp_path):
    write_table(RISKY, tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[:4] == ["'=name,p", "'=1+1,-0.5", "'@x,1.0", "'-2+3,2.0"]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_nothing_is_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(FileExistsError, match="new name"):
        write_table(RISKY, tmp_path / name)
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize("unknown", [-1, "-1", [-1.0, 9]])
def test_a_code_for_unknown_is_no_class(unknown):
    table = pd.DataFrame({"y": [1, 0, -1] * 5})
    np.testing.assert_array_equal(binary_labels(table, "y", 1, unknown), [1, 0, np.nan] * 5)


def test_classes_take_their_commonest_spelling():
    table = pd.DataFrame({"k": ["Red", "Red", " red", "Blue", None] * 5, "n": range(25)})
    assert class_labels(table, "k").fillna("").tolist() == ["Red", "Red", "Red", "Blue", ""] * 5
    with pytest.raises(ValueError, match="has 1 row"):
        class_labels(table, "n")
    with pytest.raises(ValueError, match="limit is 500"):
        class_labels(pd.DataFrame({"n": [*range(501)] * 5}), "n")


def test_a_workbook_does_not_cut_a_long_cell_in_silence(tmp_path):
    with pytest.raises(ValueError, match="32,767"):
        write_table(pd.DataFrame({"a": ["x" * 40_000]}), tmp_path / "out.xlsx")


@pytest.mark.parametrize("labels", [[1, 2, None], ["1.0", "2.0", None], ["1,00", " 2", None]])
def test_whole_numbers_name_their_classes_without_a_point(labels):
    found = class_labels(pd.DataFrame({"y": labels * 5}), "y")
    assert found.fillna("").tolist() == ["1", "2", ""] * 5


def test_versions_are_classes_of_their_own():
    versions = ["1.10", "1.1", "12E3", "12000"] * 5
    assert class_labels(pd.DataFrame({"y": versions}), "y").tolist() == versions
