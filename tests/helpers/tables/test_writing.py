import csv

import numpy as np
import openpyxl
import pandas as pd
import pytest

from helpers.tables import require_new, write_table


def csv_cells(folder, text):
    write_table(pd.DataFrame({text: [text]}), folder / "out.CSV")
    with (folder / "out.CSV").open(encoding="utf-8-sig", newline="") as file:
        return [cell for row in csv.reader(file) for cell in row]


@pytest.mark.parametrize("padding", ["", " ", "\t", "\r", "\n"])
@pytest.mark.parametrize("prefix", "=+-@")
def test_each_start_of_a_formula_is_defused_in_names_and_cells(tmp_path, padding, prefix):
    text = f"{padding}{prefix}SUM(A1:A9)"
    assert csv_cells(tmp_path, text) == [f"'{text}"] * 2


@pytest.mark.parametrize("text", ["-", "+44", " -1,5 ", "-$3", "a=b", "me@example.org", "é"])
def test_what_is_no_formula_is_written_as_it_is(tmp_path, text):
    assert csv_cells(tmp_path, text) == [text] * 2
    assert (tmp_path / "out.CSV").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_workbook_holds_the_longest_cell_that_excel_allows(tmp_path):
    write_table(pd.DataFrame({"a": ["x" * 32_767], "n": [2]}), tmp_path / "out.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert list(rows) == [("a", "n"), ("x" * 32_767, 2)]


@pytest.mark.parametrize("table", [{"a": ["x" * 32_768]}, {"a": ["\x07"]}, {"\x07": [1]}])
def test_a_cell_that_no_workbook_can_hold_leaves_no_file(tmp_path, table):
    with pytest.raises(ValueError, match=r"Use \.csv"):
        write_table(pd.DataFrame(table), tmp_path / "out.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_a_name_needs_a_folder_and_the_right_ending(tmp_path):
    require_new(None, ".csv")
    require_new(tmp_path / "any.thing")
    with pytest.raises(ValueError, match=r"'out.txt' must end in \.xlsx or \.csv\."):
        write_table(pd.DataFrame(), tmp_path / "out.txt")
    with pytest.raises(FileNotFoundError, match="no folder '.*absent' to write out.csv"):
        write_table(pd.DataFrame(), tmp_path / "absent/out.csv")


@pytest.mark.parametrize("dtype", ["float16", "float32", "Float32", "category", "object"])
def test_a_narrow_float_is_written_with_its_own_digits(tmp_path, dtype):
    narrow = np.array([0.1, np.nan], "float32")
    column = pd.Series(list(narrow), dtype=object) if dtype == "object" else pd.Series(narrow)
    table = pd.DataFrame({"p": column.astype(dtype), "n": pd.array([1, None], "Int64")})
    before = table.copy()
    write_table(table, tmp_path / "out.csv")
    write_table(table, tmp_path / "out.xlsx")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").split() == ["p,n", "0.1,1", ","]
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"].value == 0.1
    pd.testing.assert_frame_equal(table, before)
